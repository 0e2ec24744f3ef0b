#pragma once

#include "shared/client/udp_client.hpp"
#include "tools/viewer/host/conversation.hpp"
#include "tools/viewer/host/frames.hpp"
#include "tools/viewer/host/guide.hpp"

namespace sortie::viewer {

/// A real client, with the page for its controls and its screen. Of several pages, the one that
/// last asked for the controls has them, and the others only watch.
class PlayShow : public Show {
public:
    static constexpr double most_added_latency_ms = 1000;
    /// A page that has gone quiet, as a hidden tab does, lets go of its keys after this long.
    static constexpr Time key_patience = std::chrono::seconds{1};

    /// `find_server` is called when a page first asks, so that no match is played unseen. Throws
    /// InputError if the options are unusable.
    PlayShow(ConnectOptions connect, std::function<Address()> find_server,
             std::shared_ptr<AssetLibrary> assets = std::make_shared<AssetLibrary>());

    const char* use() const override { return "play"; }
    void advance() override;
    void answer(const Json& request, Reply& reply) override;

private:
    /// What lasts as long as a round.
    struct RoundMemory {
        RoundMemory(const Round& round, ClientReport& unheard);

        std::uint32_t number;
        FrameTeller teller;
        News news;
        Guide guide;
        /// If the last player to die was the last of the team, it starts again at this tick.
        Tick restart_at = 0;
        Tick ended_at = 0;
        /// Flown at the newest snapshot's tick, and so with no prediction.
        RemoteProjectiles server_shots;
    };

    UdpClient& link();
    void rejoin(const Json& request);
    RoundMemory& memory_of(const Round& round);
    void hear(const ReliableEvents& reliable_events);
    void tell_link(Reply& reply);
    void tell_round(const Round& round, const Json& request, Reply& reply);
    bool is_driving(const Json& request) const { return request.value("page", "") == driver_; }

    ConnectOptions connect_;
    std::function<Address()> find_server_;
    std::shared_ptr<AssetLibrary> assets_;
    Conversation conversation_;
    std::unique_ptr<UdpClient> link_;
    ClientReport unheard_;
    std::unique_ptr<RoundMemory> memory_;
    std::int64_t rounds_met_ = 0;  // Rounds' own numbers start again on rejoining.
    std::string driver_;           // This page has the controls.
    Controls controls_;
    Time controlled_at_{};
    float shot_error_ = 0;
};

}  // namespace sortie::viewer
