#pragma once

#include <list>

#include "server/server.hpp"
#include "shared/client/client.hpp"
#include "shared/net/transport/virtual_network.hpp"
#include "tools/bots/bot.hpp"

namespace sortie {

/// The real server and real clients, on a virtual network and clock. A run repeats from its seed.
class VirtualGame {
public:
    static constexpr Time frame = std::chrono::milliseconds{2};

    struct Player {
        Player(VirtualNetwork::Host& on, ClientOptions options)
            : host(on), client(std::move(options), on.sender()) {}

        VirtualNetwork::Host& host;
        Client client;
        /// Asked before each of the client's ticks. Left empty, the player stands still.
        std::function<Controls(const Round&)> script;
        bool frozen = false;  ///< The program hangs: it neither reads nor sends.
    };

    VirtualGame(std::shared_ptr<const Stage> stage, ServerOptions options, std::uint64_t seed);

    /// The link applies in each direction. The player lives as long as the game.
    Player& join(const LinkProfile& link, ClientOptions options = {});
    /// Forgets it and its host. The server is told nothing that its client has not sent.
    void remove(Player& player);
    /// Gives controls that play as the load tester's bots do.
    std::function<Controls(const Round&)> new_bot();

    void run(Time duration);
    /// Runs until the condition holds. Gives false if `limit` passes first.
    bool run_until(const std::function<bool()>& done, Time limit);
    /// The server's ticks stop for this long, from now.
    void stall_server(Time duration) { stalled_until_ = network_.now() + duration; }

    /// The server is gone with no word to anyone, and closes no replay.
    void kill_server() { server_.reset(); }
    /// Starts a server at the same address.
    void start_server(std::shared_ptr<const Stage> stage, ServerOptions options);

    Server& server() { return *server_; }
    VirtualNetwork& network() { return network_; }
    const Address& server_address() const { return host_.address(); }
    std::list<Player>& players() { return players_; }

private:
    void run_frame();

    VirtualNetwork network_;
    VirtualNetwork::Host& host_;
    std::unique_ptr<Server> server_;
    std::list<Player> players_;
    std::shared_ptr<BotMap> map_ = std::make_shared<BotMap>();
    Random bot_seeds_;
    Time stalled_until_{};
    std::vector<Datagram> unread_;
};

}  // namespace sortie
