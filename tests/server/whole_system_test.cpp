#include <fmt/core.h>

#include "hosted.hpp"

namespace sortie::testing {
namespace {

/// A server, and clients who come, go, lose their links and move, all by one seed's choice.
class Turmoil {
public:
    explicit Turmoil(std::uint64_t seed)
        : random_{seed},
          hosted_(built_in_stage(),
                  {.setup = {.seed = seed, .seats = 6}, .bots = 1, .reclaim_time = 15s}, seed) {}

    void run() {
        for (int event = 0; event < 50; ++event) {
            disturb();
            hosted_.game.run(std::chrono::milliseconds{random_.below(2000)});
        }
        hosted_.game.join({}, spectating());
        for (Player& player : hosted_.game.players()) {
            player.host.set_partitioned(false);
            player.host.set_link({});
            player.frozen = false;
            player.script = {};
        }
        // Long enough for each end to learn whether the other gave up.
        hosted_.game.run(12s);
        check();
    }

private:
    static ClientOptions spectating() {
        ClientOptions options;
        options.dial.request.spectator = true;
        return options;
    }

    LinkProfile random_link() {
        return {.delay = std::chrono::milliseconds{random_.below(200)},
                .jitter = std::chrono::milliseconds{random_.below(50)},
                .loss = random_.between(0, 0.25F),
                .duplication = random_.between(0, 0.1F),
                .reordering = random_.between(0, 0.1F)};
    }

    void join(const ClientOptions& options) {
        const LinkProfile link = random_link();
        hosted_.game.join(link, options).script = hosted_.game.new_bot();
    }

    void disturb() {
        auto& players = hosted_.game.players();
        if (players.size() < 3) {
            join({});
            return;
        }
        Player& player =
            *std::prev(players.end(), 1 + random_.below(std::min<std::size_t>(players.size(), 6)));
        ClientOptions reclaiming;
        reclaiming.dial.request.ticket = player.client.ticket();
        switch (random_.below(10)) {
            case 0: join({}); break;
            case 1: join(spectating()); break;
            case 2: join(reclaiming); break;
            case 3: player.client.disconnect(); break;
            case 4: player.host.set_link(random_link()); break;
            case 5: player.host.set_partitioned(true); break;
            case 6:
                player.host.move_to({player.host.address().ip,
                                     static_cast<std::uint16_t>(1 + random_.below(60'000))});
                break;
            case 7:
                hosted_.game.stall_server(std::chrono::milliseconds{random_.below(1500)});
                break;
            case 8: player.frozen = true; break;
            default:
                for (Player& anyone : players) {
                    anyone.host.set_partitioned(false);
                    anyone.frozen = false;
                }
        }
    }

    void check() {
        std::size_t connected = 0;
        for (Player& player : hosted_.game.players()) {
            EXPECT_NE(player.client.connector().close_reason(), CloseReason::protocol_error)
                << player.client.why_closed();
            if (player.client.state() == ClientState::closed) continue;
            ++connected;
            EXPECT_TRUE(hosted_.converges(player));
        }
        EXPECT_GT(connected, 0U);
        EXPECT_EQ(hosted_.game.server().listener().session_count(), connected);
        EXPECT_EQ(hosted_.game.server().counters().bad_commands, 0U);
        EXPECT_TRUE(hosted_.replays_verify());
    }

    Random random_;
    Hosted hosted_;
};

/// The value of "--name=N" among the program's arguments.
std::uint64_t flag(const std::string& name, std::uint64_t otherwise) {
    for (const std::string& argument : ::testing::internal::GetArgvs()) {
        if (argument.starts_with(name + "=")) return std::stoull(argument.substr(name.size() + 1));
    }
    return otherwise;
}

TEST(WholeSystem, AfterAnyTurmoilEveryClientConvergesAndTheReplaysVerify) {
    const std::uint64_t first = flag("--first-seed", 1);
    for (std::uint64_t seed = first; seed < first + flag("--seeds", 3) && !HasFailure(); ++seed) {
        SCOPED_TRACE(fmt::format("repeat it with --first-seed={} --seeds=1", seed));
        Turmoil{seed}.run();
    }
}

}  // namespace
}  // namespace sortie::testing
