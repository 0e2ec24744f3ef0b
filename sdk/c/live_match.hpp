#pragma once

#include "sdk/c/frame.hpp"
#include "sdk/c/wire.hpp"
#include "sdk/c/worker.hpp"
#include "shared/client/client.hpp"
#include "shared/net/transport/conditioned_socket.hpp"

namespace sortie::c_api {

/// A connection to a server, which is kept up while the game stalls.
class LiveMatch final : public Source {
public:
    /// The game has stalled once it has not updated for this long.
    static constexpr Time stall = std::chrono::milliseconds{250};
    /// From this far into a stall, sights and sounds are not kept for the game.
    static constexpr Time longest_watch = std::chrono::seconds{10};

    /// With no wire it opens a socket. Throws InputError.
    LiveMatch(ClientOptions options, std::shared_ptr<Wire> wire, const LinkProfile& link,
              Time longest_stall);
    ~LiveMatch() override;

    void update(const Controls& controls, Frame& frame) override;

    void give_asset(AssetKind kind, ByteView bytes);
    // These throw InputError or StateError.
    void send_message(std::string_view name, std::span<const sortie_value> fields);
    void send_chat(std::string_view text);

    /// Gives null if it has a socket.
    Wire* wire() const { return wire_.get(); }

private:
    ClientOptions listening(ClientOptions options);
    Time now() const { return time_by(wire_ ? wire_->clock.get() : nullptr); }
    void send(const Address& to, ByteView datagram);
    void step(const Controls& controls);
    /// Returns how long it may be until the next call.
    Time keep_connection();

    std::mutex mutex_;
    std::shared_ptr<Wire> wire_;
    std::optional<ConditionedSocket> socket_;
    LinkConditioner arriving_;  // A wire's added latency is all in this direction.
    std::shared_ptr<AssetLibrary> assets_;
    Loading loading_;
    EventLog log_;
    Client client_;

    Time longest_stall_;
    std::optional<Time> last_update_;
    Controls at_rest_;
    std::exception_ptr failure_in_stall_;
    std::optional<Worker> keeper_;
};

}  // namespace sortie::c_api
