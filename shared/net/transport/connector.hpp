#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "shared/net/transport/connection.hpp"

namespace sortie {

struct ConnectOptions {
    Address server;
    std::uint32_t rules_version = 0;
    std::string password;
    std::string token;

    /// If set, the password and token go only to the holder of this key.
    std::optional<PublicKey> server_key;
    JoinRequest request;

    Time connect_timeout = std::chrono::seconds{10};
    Time silence_timeout = std::chrono::seconds{10};
    RandomBytes random = secure_random;

    /// These are all the addresses of a server that has several, as resolve_addresses gives them.
    /// `server` is tried first, then one more of these with each retry, until one answers.
    std::vector<Address> addresses;
};

enum class ConnectState : std::uint8_t { connecting, connected, closed };

/// The client's end of one session. The first update() starts the handshake.
class Connector {
public:
    /// Throws InputError if a text is too long or not plain, or the server key is no key.
    Connector(ConnectOptions options, SendDatagram send);
    Connector(Connector&& other) noexcept;
    Connector& operator=(Connector&& other) noexcept;
    ~Connector();

    /// Takes any datagram. Its source does not matter: the server is known by its keys.
    void receive(Time now, ByteView datagram);

    /// Runs the retries and timeouts. Call it every frame, after receiving what has arrived.
    void update(Time now);

    /// Tells the server, if connected.
    void close(CloseReason reason = CloseReason::left);

    ConnectState state() const;

    /// Exists from when the state is first `connected`, and can still be read after the close.
    /// Before that, this throws std::logic_error.
    Connection& connection();

    std::optional<CloseReason> close_reason() const;
    std::optional<Refusal> refusal() const;
    /// Gives the server that a refusal sent the client to, if it did.
    std::optional<Address> moved_to() const;

    /// Says in one printable line why it was closed or refused. It is empty until then.
    std::string why_closed() const;

    void prefetch(int wave) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sortie
