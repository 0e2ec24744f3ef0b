#pragma once

#include <gmock/gmock.h>

#include "shared/core/files.hpp"
#include "shared/core/hash.hpp"
#include "sim/replay/verify.hpp"
#include "sim/replication.hpp"
#include "sim/state/save.hpp"
#include "tests/harness/stages.hpp"
#include "tests/support/files.hpp"
#include "tools/bots/virtual_game.hpp"

namespace sortie::testing {

using namespace std::chrono_literals;
using Player = VirtualGame::Player;

inline LinkProfile round_trip(Time time, Time jitter = {}, float loss = 0) {
    return {.delay = time / 2, .jitter = jitter, .loss = loss};
}

inline ClientOptions asking(JoinRequest request) {
    ClientOptions options;
    options.dial.request = std::move(request);
    return options;
}

/// A virtual game that is recorded and logged, with the questions that tests ask of it.
class Hosted {
    TemporaryFolder folder_;

public:
    explicit Hosted(std::shared_ptr<const Stage> stage, ServerOptions options = {},
                    std::uint64_t seed = 1)
        : game(std::move(stage), watched(std::move(options)), seed) {}

    /// Joins, and waits until it is playing or refused.
    Player& join(const LinkProfile& link = {}, ClientOptions options = {}) {
        Player& player = game.join(link, std::move(options));
        EXPECT_TRUE(game.run_until(
            [&] { return player.client.round() || player.client.state() == ClientState::closed; },
            60s));
        return player;
    }

    Player& join_as_bot(const LinkProfile& link = {}, ClientOptions options = {}) {
        Player& player = join(link, std::move(options));
        player.script = game.new_bot();
        return player;
    }

    /// Gives the options of a client that has nothing to download.
    ClientOptions preloaded() {
        ClientOptions options;
        options.assets->add_pack(match().stage()->pack.bytes);
        options.assets->add_level(match().stage()->level.bytes);
        return options;
    }

    Match& match() { return game.server().rooms().front().match(); }
    const World& world() { return match().world(); }
    const Seat& seat_of(const Player& player) {
        return world().seats.list.at(player.client.round()->seat());
    }

    /// Whether, within a few seconds, the client holds exactly what the server had at a snapshot.
    ::testing::AssertionResult converges(const Player& player) {
        std::map<Tick, std::uint64_t> truth;
        const auto agree = [&] {
            const Round* round = player.client.round();
            if (!round) return false;
            View view;
            fill_view(view, world(), match().stage()->content);
            truth[world().now] = hash_of(view);
            const OwnState own = own_state(world(), round->seat());
            return truth[round->snapshot_tick()] == hash_of(round->view()) &&
                   own.identity.entity == round->self().identity.entity &&
                   own.body.position == round->self().body.position;
        };
        if (game.run_until(agree, 10s)) return ::testing::AssertionSuccess();
        return ::testing::AssertionFailure()
               << "it did not converge. " << player.client.why_closed();
    }

    /// Shuts the server down, and gives each replay that it wrote.
    std::vector<std::string> replays() {
        game.server().shut_down();
        std::vector<std::string> files;
        for (const auto& file : std::filesystem::directory_iterator{folder_.path()}) {
            if (file.path().extension() == ".replay")
                files.emplace_back(as_text(read_file(file, 1U << 30U)));
        }
        return files;
    }

    ::testing::AssertionResult replays_verify() {
        const std::vector<std::string> files = replays();
        for (const std::string& file : files) {
            std::istringstream stream{file};
            const ReplayVerdict verdict = verify_replay(stream);
            if (verdict.status != ReplayStatus::ok)
                return ::testing::AssertionFailure() << verdict.cause;
        }
        return ::testing::AssertionResult{!files.empty()} << "nothing was recorded";
    }

    const std::filesystem::path& record_folder() const { return folder_.path(); }

    std::string log;
    VirtualGame game;

private:
    ServerOptions watched(ServerOptions options) {
        options.record_folder = folder_.path();
        options.log = [this](LogLevel /*level*/, std::string_view line) { (log += line) += '\n'; };
        return options;
    }
};

}  // namespace sortie::testing
