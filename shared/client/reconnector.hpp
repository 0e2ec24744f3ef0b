#pragma once

#include "shared/net/replication/messages.hpp"
#include "shared/net/transport/connector.hpp"

namespace sortie {

/// Gets a client a new session in its match, when the server has died or handed the match over. It
/// dials while the old session is merely silent, since a server that still has that one refuses.
class Reconnector {
public:
    /// A server sends at least twice a second.
    static constexpr Time suspicious_silence = std::chrono::seconds{1};
    static constexpr Time pause_between_attempts = std::chrono::milliseconds{300};
    /// A server that dies in the middle of a handshake never finishes it.
    static constexpr Time longest_attempt = std::chrono::seconds{3};

    /// It gives up after `timeout` of silence, and with zero never dials.
    Reconnector(ConnectOptions options, SendDatagram send, Time timeout);

    void note(const message::Welcome& welcome);
    void receive(Time now, ByteView datagram);
    /// Returns true if it has just put a new session in the place of `session`.
    bool update(Time now, Connector& session);
    void give_up();

    /// Tells whether the session is closed, but may yet be replaced.
    bool is_replacing(const Connector& session) const;
    /// Gives the words of the last refusal, or nothing if there was none.
    const std::string& last_refusal() const { return last_refusal_; }

private:
    bool is_needed(Time now, Connector& session);
    void conclude(Time now, const Connector& attempt, const Connector& session);

    ConnectOptions options_;
    SendDatagram send_;
    Time timeout_;
    bool recoverable_ = false;
    bool given_up_;
    std::optional<Connector> attempt_;
    std::optional<Address> moved_to_;
    Time next_attempt_{};
    std::string last_refusal_;
};

}  // namespace sortie
