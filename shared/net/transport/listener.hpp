#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "shared/net/transport/address.hpp"
#include "shared/net/transport/connection.hpp"
#include "shared/net/transport/rate_limiter.hpp"

namespace sortie {

struct ListenerOptions {
    std::optional<KeyPair> key;  ///< Without one, the listener makes its own.
    std::uint32_t rules_version = 0;

    std::string password;                ///< No password is asked if this is empty.
    std::optional<PublicKey> token_key;  ///< If set, every client needs a token signed with it.

    RateLimit handshakes_per_source{.burst = 32, .interval = std::chrono::milliseconds{250}};
    RateLimit handshakes_in_all{.burst = 256, .interval = std::chrono::milliseconds{4}};
    RateLimit wrong_passwords_per_source{.burst = 5, .interval = std::chrono::seconds{10}};
    std::vector<Subnet> allow_list = loopback_subnets();  ///< Those three limits spare these.
    /// A client sends 30 a second. Those that only acknowledge a download are not counted.
    RateLimit packets_per_session{.burst = 256, .interval = std::chrono::milliseconds{4}};

    std::size_t max_sessions = 1024;
    Time silence_timeout = std::chrono::seconds{10};

    std::function<std::int64_t()> wall_clock = unix_time;
    RandomBytes random = secure_random;

    /// If this is false, the owner hands each session its packets and runs its timeouts, on any
    /// thread, and must not give the listener a packet of a session that is open.
    bool serves_sessions = true;
};

/// Both may call the listener's find() and close().
struct ListenerEvents {
    /// This is asked once the client has passed the transport's checks. No refusal admits it.
    /// The session can already be found, so messages can be queued for it.
    std::function<std::optional<Refusal>(SessionId, const JoinRequest&)> admit;

    /// An admitted session has ended other than by Listener::close(), and can no longer be found.
    std::function<void(SessionId, CloseReason)> closed;
};

struct ListenerCounters {
    std::uint64_t junk = 0;  ///< Datagrams that were malformed, forged, repeated or for no session.
    std::uint64_t handshakes = 0;
    std::uint64_t admitted = 0;
    std::uint64_t refused = 0;
    std::uint64_t rate_limited = 0;        ///< Hellos ignored, and passwords refused unread.
    std::uint64_t packets_over_limit = 0;  ///< Admitted clients sent these too fast.
};

/// A client has no say in reasons such as `kicked`, which the server may act on.
CloseReason as_told_by_client(CloseReason reason);

/// The server's end of one UDP port.
class Listener {
public:
    /// Throws InputError if the password is too long.
    Listener(ListenerOptions options, SendDatagram send, ListenerEvents events);
    ~Listener();

    /// Takes any datagram. An empty or oversized one counts as junk.
    /// Any answer goes through `reply` if that is given, as does all of a session that this opens.
    void receive(Time now, const Address& from, ByteView datagram, const SendDatagram& reply = {});

    /// The admit event may call this, to give the client these words with its refusal.
    void explain_refusal(std::string reason);
    /// The admit event may call this, to send the client to that server with its refusal.
    void refer_to(const Address& server);
    /// The admit event may call this, and then refuse, to be asked again when the client repeats
    /// its join. Returns false, and does nothing, once the client has waited for about a second.
    bool postpone();

    /// Runs the timeouts. Call it several times a second, after receiving what has arrived.
    void update(Time now);

    /// Returns null if there is no such session. The pointer holds until the session ends.
    Connection* find(SessionId id);

    /// Tells the client why and forgets the session, with whatever was still queued for it.
    void close(SessionId id, CloseReason reason);

    const PublicKey& public_key() const;
    const ListenerCounters& counters() const;
    std::size_t session_count() const;
    std::size_t handshake_count() const;  ///< How many recent handshakes it remembers.

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sortie
