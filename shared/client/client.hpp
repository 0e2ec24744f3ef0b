#pragma once

#include "shared/client/reconnector.hpp"
#include "shared/client/round.hpp"
#include "shared/net/transport/connector.hpp"
#include "shared/rules/version.hpp"

namespace sortie {

struct ClientOptions {
    ConnectOptions dial{.rules_version = rules_version};
    std::shared_ptr<AssetLibrary> assets = std::make_shared<AssetLibrary>();
    ClientCallbacks callbacks;
    /// If its match is to go on in another process, the client dials for this long, and is
    /// `connecting` meanwhile. With zero it never reconnects by itself.
    Time reconnect_timeout = std::chrono::seconds{60};
    Loading loading = Loading::in_background;
};

enum class ClientState : std::uint8_t { connecting, loading, playing, closed };

/// A player's or a spectator's connection to a server. It owns no socket and reads no clock:
/// hand it each datagram that arrives, and call update every frame.
class Client {
public:
    /// Throws InputError if the options are unusable.
    Client(ClientOptions options, SendDatagram send);
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;

    void receive(Time now, ByteView datagram);

    /// Makes an input from the controls for each tick that is due, and sends what is due.
    /// A press of a button that falls between two ticks is kept for the next.
    void update(Time now, const Controls& controls);

    /// Gives the time at which update next has work, for a caller that would sleep until then.
    Time next_update(Time now) const;
    /// Gives the time of the next update that will send anything.
    Time next_send(Time now) const;

    /// Sends one of the pack's messages, as encode_payload made it. Returns false unless the client
    /// is playing in a seat, and may send that. The server drops any beyond the message's rate.
    bool send_message(DefId<MessageDef> id, ByteView payload);
    /// Takes the fields in the order of their names. Throws InputError if clients have no such
    /// message, or if a field is at fault.
    bool send_message(std::string_view name, std::span<const ScriptValue> fields = {});
    /// Returns false if the line is empty, the client is not playing or the pack has no chat.
    /// Throws InputError unless it is plain text of at most max_chat_bytes.
    bool send_chat(std::string_view text);

    void disconnect();

    ClientState state() const;
    /// Gives the cause as one printable line, once the client is closed.
    std::string why_closed() const;

    /// Gives the round while the state is `playing`, or else null. Each new match is a new round.
    const Round* round() const { return state() == ClientState::playing ? round_.get() : nullptr; }

    /// Gives the reconnect key. In a later JoinRequest, it takes this seat back after a drop.
    std::optional<ReconnectKey> ticket() const;

    const ClientStats& stats() const { return report_.stats; }
    Connector& connector() { return connector_; }
    Connector& dialer() { return connector(); }  ///< This is its released name.

    /// Acts on one message of the session. Public so that a fuzzer can reach past the encryption.
    void handle_message(Time now, const Bytes& bytes);

    void prefetch(int wave) const;

private:
    struct Fetching {
        AssetKind kind = AssetKind::pack;
        Digest digest{};
        std::vector<Bytes> pieces;
        std::size_t size = 0;
    };

    bool handle(Time now, const message::Welcome& welcome);
    bool handle(Time now, const message::Download& piece);
    bool handle(Time now, const message::Snapshot& snapshot);
    bool handle(Time now, const message::ReliableEvents& reliable_events);
    bool handle(Time now, const message::Status& status) const;
    bool handle(Time now, const message::Announcement& announcement) const;
    bool handle(Time now, const message::GameUpdate& update);
    bool handle(Time now, const message::GameMessage& sent) const;
    bool handle(Time now, const message::Chat& chat) const;
    void forget_session();
    void load_or_fetch();
    void fail_on(const InputError& error);
    void fail(std::string cause);

    Reconnector reconnector_;
    Connector connector_;
    std::shared_ptr<AssetLibrary> assets_;
    Loading loading_;
    ClientReport report_;
    std::string failure_;

    std::optional<message::Welcome> welcome_;
    bool awaits_assets_ = false;
    std::optional<Fetching> fetching_;
    std::unique_ptr<Round> round_;

    Controls unplayed_;
    Time next_send_{};
};

}  // namespace sortie
