// No timing of one client's packets, joins or leaves may cost the others.

#include <list>

#include "erratic_client.hpp"

namespace sortie::testing {
namespace {

constexpr Time forever = ErraticClient::forever;
constexpr ErraticClient::Habits prompt{.loading = 0s, .between_inputs = 16ms};

/// Each match is won at once, so a new round begins after every three seconds of play.
std::shared_ptr<const Stage> short_rounds() {
    return stage_of("furnish.encounters = ['none']\nencounter.none = {}");
}

/// A server with erratic clients, which measures how long its first match stands still.
class Lobby {
public:
    explicit Lobby(std::shared_ptr<const Stage> stage, ServerOptions options = {},
                   std::uint64_t seed = 1)
        : game(std::move(stage), std::move(options), seed) {}

    ErraticClient& join(ErraticClient::Habits habits, JoinRequest request = {}) {
        return settle(clients.emplace_back(game, habits, std::move(request)));
    }

    ErraticClient& join_from_one_source(ErraticClient::Habits habits, JoinRequest request) {
        ErraticClient& client = clients.emplace_back(game, habits, std::move(request));
        client.share_a_source(++ports_taken_);
        return settle(client);
    }

    void drop(ErraticClient& client, CloseReason reason = CloseReason::timed_out) {
        client.connector.close(reason);
        run(100ms);
    }

    void run(Time duration) {
        for (const Time end = game.network().now() + duration; game.network().now() < end;) {
            for (ErraticClient& client : clients) client.update();
            game.run(step);
            measure();
        }
    }

    std::size_t matches() { return game.server().rooms().size(); }

    VirtualGame game;
    std::list<ErraticClient> clients;
    Time held_up{};
    Time longest_hold{};

private:
    static constexpr Time step = 18ms;
    /// A match that runs has always moved on in this time, which is just over a frame.
    static constexpr Time least_hold = 3 * step;

    ErraticClient& settle(ErraticClient& client) {
        run(200ms);
        return client;
    }

    void measure() {
        if (matches() == 0) return;
        const World& world = game.server().rooms().front().match().world();
        const std::pair moment{world.run.seed, world.now};
        const bool still = std::exchange(last_moment_, moment) == moment;
        hold_ = still ? hold_ + step : Time{};
        if (hold_ >= least_hold) held_up += hold_ == least_hold ? least_hold : step;
        longest_hold = std::max(longest_hold, hold_);
    }

    std::pair<std::uint64_t, Tick> last_moment_;
    Time hold_{};
    std::uint16_t ports_taken_ = 0;
};

int seat_given(const ErraticClient& client) {
    return client.welcome ? client.welcome->seat : -1;
}

ReconnectKey key_of(const ErraticClient& client) {
    return client.welcome.value_or(message::Welcome{}).ticket;
}

TEST(FairSeats, NoOneWaitsForAClientThatHasNeverPlayedAndItIsDroppedAfterAMinute) {
    for (const Time loading : {forever, Time{2s}}) {
        Lobby lobby{short_rounds()};
        const ErraticClient& honest = lobby.join(prompt);
        const ErraticClient& idler = lobby.join({.loading = loading, .between_inputs = forever});
        lobby.run(58s);
        EXPECT_EQ(idler.connector.state(), ConnectState::connected);
        lobby.run(8s);
        EXPECT_EQ(idler.connector.close_reason(), CloseReason::too_slow);
        EXPECT_EQ(honest.connector.state(), ConnectState::connected);
        EXPECT_LT(lobby.longest_hold, 100ms);
        EXPECT_EQ(seat_given(lobby.join(prompt)), 1);
    }
}

TEST(FairSeats, APlayerWhoLoadsSlowlyIsWaitedForButNotRoundAfterRound) {
    Lobby lobby{short_rounds()};
    lobby.join(prompt);
    lobby.join(prompt).habits.loading = 12s;
    lobby.run(17s);
    EXPECT_NEAR(lobby.held_up / 1ms, 12'000, 200);
    lobby.run(40s);
    EXPECT_LT(lobby.held_up, 15s + 4s);
}

TEST(FairSeats, NoSeatIsKeptForOneWhoNeverPlayed) {
    for (const Time loading : {forever, Time{}}) {
        Lobby lobby{stage_of(""), {.matches = 30}};
        for (int match = 0; match < 30; ++match)
            lobby.join({.loading = loading}, {.match = std::to_string(match)});
        EXPECT_EQ(lobby.matches(), 30U);
        for (ErraticClient& client : lobby.clients) lobby.drop(client);
        EXPECT_EQ(lobby.matches(), 0U);
    }
}

TEST(FairSeats, OfTheSeatsThatOneSourceBarelyPlayedAllButOneGiveWay) {
    Lobby lobby{stage_of(""), {.matches = 5}};
    ErraticClient& unlucky = lobby.join(prompt, {.match = "ours"});
    lobby.drop(unlucky);
    for (const char* match : {"a", "b", "c", "d"})
        lobby.drop(lobby.join_from_one_source(prompt, {.match = match}));
    EXPECT_EQ(lobby.matches(), 5U);

    for (const char* match : {"x", "y", "z"})
        EXPECT_EQ(seat_given(lobby.join(prompt, {.match = match})), 0);
    EXPECT_EQ(lobby.join(prompt, {.match = "late"}).connector.refusal(), Refusal::full);
    EXPECT_EQ(seat_given(lobby.join(prompt, {.ticket = key_of(unlucky)})), 0);
}

TEST(FairSeats, ComingBackWithoutPlayingNeitherLosesAKeptSeatNorKeepsItLonger) {
    Lobby lobby{stage_of(""), {.reclaim_time = 10s}};
    ErraticClient& first = lobby.join(prompt);
    lobby.drop(first);
    for (int visit = 0; visit < 3; ++visit) {
        lobby.run(2s);
        ErraticClient& again = lobby.join({}, {.ticket = key_of(first)});
        EXPECT_EQ(key_of(again), key_of(first));
        lobby.drop(again);
    }
    lobby.run(4s);
    EXPECT_EQ(lobby.matches(), 0U);
}

TEST(FairSeats, InASavedRunANameDoesNotTakeTheSeatOfOneWhoWasDropped) {
    // Alone, the player's going puts the whole run away. With a teammate, it goes on.
    for (const bool alone : {true, false}) {
        const TemporaryFolder folder;
        Lobby lobby{stage_of(""), {.save_file = folder / "run.save"}};
        ErraticClient& ada = lobby.join(prompt, {.name = "Ada"});
        if (!alone) lobby.join(prompt, {.name = "Bo"});
        lobby.drop(ada);
        EXPECT_GT(seat_given(lobby.join(prompt, {.name = "Ada"})), 0);
        EXPECT_EQ(seat_given(lobby.join(prompt, {.name = "A.", .ticket = key_of(ada)})), 0);
    }
}

TEST(FairSeats, InASavedRunTheKeyTakesASeatBackFromANamesake) {
    const TemporaryFolder folder;
    Lobby lobby{stage_of(""), {.save_file = folder / "run.save"}};
    ErraticClient& ada = lobby.join(prompt, {.name = "Ada"});
    lobby.drop(ada, CloseReason::left);
    const ErraticClient& namesake = lobby.join(prompt, {.name = "Ada"});
    EXPECT_EQ(seat_given(namesake), 0);

    EXPECT_EQ(seat_given(lobby.join(prompt, {.name = "Ada", .ticket = key_of(ada)})), 0);
    EXPECT_EQ(namesake.connector.close_reason(), CloseReason::replaced);
    EXPECT_EQ(seat_given(lobby.join(prompt, {.name = "Ada", .ticket = key_of(namesake)})), 1);
}

ErraticClient::Habits random_habits(Random& random) {
    constexpr std::array<Time, 6> loading{0s, 0s, 1s, 6s, 14s, forever};
    constexpr std::array<Time, 5> between_inputs{16ms, 16ms, 350ms, 2s, forever};
    return {loading.at(random.below(loading.size())),
            between_inputs.at(random.below(between_inputs.size()))};
}

void disturb(Lobby& lobby, Random& random) {
    std::erase_if(lobby.clients, [](const ErraticClient& client) {
        return client.connector.state() == ConnectState::closed;
    });
    // The first is the honest one.
    const std::size_t others = lobby.clients.size() - 1;
    if (others < 2) {
        lobby.join(random_habits(random));
        return;
    }
    const auto chosen = std::next(lobby.clients.begin(), 1 + random.below(others));
    const ReconnectKey key = key_of(*chosen);
    switch (random.below(7)) {
        case 0: lobby.join(random_habits(random)); break;
        case 1: lobby.join(random_habits(random), {.ticket = key}); break;
        case 2: lobby.drop(*chosen, CloseReason::left); break;
        case 3: lobby.drop(*chosen); break;
        case 4: lobby.clients.erase(chosen); break;
        default: chosen->habits = random_habits(random);
    }
}

TEST(FairSeats, WhateverClientsDoAMatchWaitsAtMostFifteenSecondsPlusATenthOfItsPlay) {
    constexpr Time rounding = 200ms;
    Time in_all{};
    for (std::uint64_t seed = 1; seed <= 6 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random{seed};
        Lobby lobby{short_rounds(), {.setup = {.seats = 6}, .reclaim_time = 10s}, seed};
        const ErraticClient& honest = lobby.join(prompt);
        for (int event = 0; event < 80; ++event) {
            disturb(lobby, random);
            lobby.run(std::chrono::milliseconds{random.below(3000)});
            const Time played = lobby.game.network().now() - lobby.held_up;
            ASSERT_LE(lobby.held_up, 15s + played / 10 + rounding);
            ASSERT_EQ(honest.connector.state(), ConnectState::connected);
        }
        EXPECT_LE(lobby.longest_hold, 15s + rounding);
        in_all += lobby.held_up;
    }
    EXPECT_GT(in_all, 30s) << "the clients hardly tried";
}

}  // namespace
}  // namespace sortie::testing
