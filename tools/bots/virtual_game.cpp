#include "tools/bots/virtual_game.hpp"

namespace sortie {

VirtualGame::VirtualGame(std::shared_ptr<const Stage> stage, ServerOptions options,
                         std::uint64_t seed)
    : network_(seed), host_(network_.add_host()), bot_seeds_{seed} {
    start_server(std::move(stage), std::move(options));
    host_.on_receive([this](Time /*now*/, const Address& from, ByteView datagram) {
        // As a socket's buffer would, it keeps a few while the server is not reading.
        constexpr std::size_t buffered = 256;
        if (server_ && unread_.size() < buffered) unread_.push_back({from, {}, to_bytes(datagram)});
    });
}

void VirtualGame::start_server(std::shared_ptr<const Stage> stage, ServerOptions options) {
    options.listener.random = network_.seeded_random();
    options.public_address = host_.address();
    server_.reset();
    server_ = std::make_unique<Server>(std::move(stage), std::move(options), host_.sender());
}

VirtualGame::Player& VirtualGame::join(const LinkProfile& link, ClientOptions options) {
    options.dial.server = host_.address();
    options.loading = Loading::at_once;
    options.dial.random = network_.seeded_random();
    Player& player = players_.emplace_back(network_.add_host(link), std::move(options));
    player.host.on_receive([&player](Time now, const Address& /*from*/, ByteView datagram) {
        if (!player.frozen) player.client.receive(now, datagram);
    });
    return player;
}

void VirtualGame::remove(Player& player) {
    VirtualNetwork::Host& host = player.host;
    players_.remove_if([&](const Player& other) { return &other == &player; });
    network_.remove_host(host);
}

std::function<Controls(const Round&)> VirtualGame::new_bot() {
    return [this, bot = Bot{map_, bot_seeds_.bits()}](const Round& round) mutable {
        for (Player& player : players_) {
            if (player.client.round() == &round) bot.send_messages(player.client);
        }
        return bot.play(round);
    };
}

void VirtualGame::run_frame() {
    network_.advance(frame);
    const Time now = network_.now();
    if (server_ && now >= stalled_until_) {
        for (const Datagram& datagram : unread_)
            server_->receive(now, datagram.from, datagram.bytes);
        unread_.clear();
        server_->update(now);
    }
    for (Player& player : players_) {
        const Round* round = player.client.round();
        if (player.frozen || (round != nullptr && now < player.client.next_update(now))) continue;
        player.client.update(
            now, round != nullptr && player.script ? player.script(*round) : Controls{});
    }
}

void VirtualGame::run(Time duration) {
    run_until([] { return false; }, duration);
}

bool VirtualGame::run_until(const std::function<bool()>& done, Time limit) {
    for (const Time end = network_.now() + limit; !done(); run_frame()) {
        if (network_.now() >= end) return false;
    }
    return true;
}

}  // namespace sortie
