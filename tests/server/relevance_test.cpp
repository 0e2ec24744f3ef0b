#include "hosted.hpp"
#include "sim/mode/spawning.hpp"
#include "tests/harness/house.hpp"
#include "tools/bench/bandwidth_bench.hpp"

namespace sortie::testing {
namespace {

using ::testing::ElementsAre;

constexpr std::string_view range = R"(
    match.max_projectiles = 100000
    agent.soldier = { weapons = ["gun"], health.points = 1e9 }
    weapon.gun = { projectile = "dart", interval = 0.2 }
    projectile.dart = { speed = 10, life = 3 }
)";

/// One player at the origin, and shots that the test launches.
class Barrage : public ::testing::Test {
protected:
    Barrage()
        : hosted(stage_of(range, square_floor(300), {Marker{.kind = "player_spawn"}}),
                 {.after_step = [this](const Match& match) {
                     for (const Death& death : match.events().death)
                         true_deaths.push_back(death.victim.entity);
                 }}) {
        ClientOptions options;
        options.callbacks.notices = [this](const ReliableEvents& events) {
            for (const Projectile& shot : events.launches) ++told[shot.id];
            for (const auto& [tick, death] : events.deaths) deaths.push_back(death.victim.entity);
        };
        player = &hosted.join(round_trip(100ms, {}, 0.02F), options);
        hosted.game.run(1s);
    }

    EntityId spawn(Vec3 position) {
        return hosted.match().spawn(
            {.def = hosted.match().content().agent.require("dummy", "agent"),
             .position = position});
    }

    /// It is added between two ticks, so only a client that is being caught up is told of it.
    std::uint32_t launch(Vec3 from, Vec3 direction) {
        const Content& content = hosted.match().content();
        const Launch shot{.origin = Point::of(from),
                          .aim = Aim::along(direction),
                          .speed = Fixed<16>::of(10),
                          .owner = {.team = Team::enemies},
                          .def = content.projectile.require("dart", "projectile")};
        return hosted.match()
            .edit()
            .projectiles.add(shot, content.match, hosted.world().now + 1)
            ->id;
    }

    std::uint64_t bytes_sent() { return hosted.game.server().counters().bytes_sent; }

    Hosted hosted;
    Player* player = nullptr;
    std::map<std::uint32_t, int> told;
    std::vector<EntityId> deaths;
    std::vector<EntityId> true_deaths;
};

TEST_F(Barrage, ALateJoinerIsToldOfThreatsFirstAndOfTheRestOnceEachWithinItsBudget) {
    Random random{1};
    for (int i = 0; i < 800; ++i)
        launch({random.between(100, 200), 1, random.between(100, 200)},
               {random.between(-1, 1), 2, random.between(-1, 1)});
    const std::uint32_t threat = launch({-28, 1, 0}, {1, 0, 0});

    std::map<std::uint32_t, int> heard;
    std::optional<std::uint32_t> first_batch_size;
    ClientOptions options = hosted.preloaded();
    options.callbacks.notices = [&](const ReliableEvents& events) {
        for (const Projectile& shot : events.launches) ++heard[shot.id];
        if (!first_batch_size && heard.contains(threat)) first_batch_size = heard.size();
    };
    hosted.join({}, options);
    hosted.game.run(2s);
    EXPECT_LT(first_batch_size.value_or(800), 200U);
    EXPECT_EQ(heard.size(), 801U);
    for (const auto& [id, times] : heard) ASSERT_EQ(times, 1);
}

TEST_F(Barrage, MoreDeathsThanABudgetHoldsAllArriveOnceAndInOrder) {
    std::vector<EntityId> victims(600);
    Random random{1};
    for (EntityId& victim : victims)
        victim = spawn({random.between(20, 70), 0, random.between(0, 50)});
    hosted.game.run(1s);
    for (const EntityId victim : victims) {
        World& world = hosted.match().edit();
        world.footings.erase(victim);
        world.bodies.at(victim) = {.position = {0, -1000, 0}};
    }
    const std::uint64_t before = bytes_sent();
    hosted.game.run(3s);
    EXPECT_EQ(true_deaths.size(), victims.size());
    EXPECT_EQ(deaths, true_deaths);
    EXPECT_LE(bytes_sent() - before, 3 * 19'500 * 105 / 100);
    EXPECT_TRUE(hosted.converges(*player));
}

TEST_F(Barrage, ATeleportIsNeverBlendedHoweverShort) {
    const EntityId dummy = spawn({10, 0, 0});
    hosted.game.run(1s);
    const Vec3 from = hosted.world().bodies.at(dummy).position;
    const Stage& stage = *hosted.match().stage();
    relocate(hosted.match().edit(), dummy, {11, 0, 0}, NavQuery{stage.nav}, stage);
    const Vec3 to = hosted.world().bodies.at(dummy).position;
    bool arrived = false;
    hosted.game.run_until(
        [&] {
            const Vec3 shown = player->client.round()->agents().at(0).body.foot;
            arrived = arrived || distance(shown, to) < 0.02F;
            EXPECT_LT(distance(shown, arrived ? to : from), 0.02F);
            return false;
        },
        1s);
    EXPECT_TRUE(arrived);
}

TEST(SlowRows, AnAgentThatIsUpdatedOnceASecondMovesInEveryTickAndNeverJumps) {
    const auto stage = stage_of("");
    AgentTracks tracks{stage->content};
    const EntityId id = EntityId::of(1, 1);
    // It walks round a circle of 10 m at 3 m/s.
    const auto truth = [](Tick tick) {
        const math::SinCos at = math::sin_cos(static_cast<double>(tick) / 200);
        return Vec3{10 * static_cast<float>(at.sin), 0, 10 * static_cast<float>(at.cos)};
    };
    Vec3 last;
    for (Tick now = 6; now < 1200; ++now) {
        const auto shown_tick = static_cast<double>(now - 6);
        if (now % 60 == 6) {
            Table<AgentView> rows;
            rows.insert(id, {.position = Point::of(truth(now))});
            tracks.add(now, rows, rows, shown_tick);
        }
        if (now < 200) continue;
        const Vec3 shown = tracks.at(shown_tick).at(0).body.foot;
        EXPECT_LT(distance(shown, truth(now - 6)), 1.2F);
        if (now > 200) {
            EXPECT_NEAR(distance(shown, last), 0.05F, 0.02F) << now;
        }
        last = shown;
    }
}

TEST(SceneCues, ThoseOfARestartAndOfANewLevelReachThePlayersInTheNewRound) {
    Hosted hosted{scripted_stage(
        R"(
        match.respawns = 0
        match.restarts = 1
        script.a = { level = "one", on.trigger = "exit", actions = [{ next_level = "two" }] }
    )",
        open_floor(), {Marker{.kind = "player_spawn"}, named("trigger", "exit", {10, 0, 0})})};
    std::vector<std::string> heard;
    const Player* player = nullptr;
    ClientOptions options;
    options.callbacks.notices = [&](const ReliableEvents& events) {
        const Round* round = player != nullptr ? player->client.round() : nullptr;
        if (round == nullptr) return;
        if (!events.deaths.empty()) heard.push_back(fmt::format("death in {}", round->number()));
        for (const auto& [tick, cue] : events.cues) {
            if (cue.kind == CueKind::restarted || cue.kind == CueKind::level_entered)
                heard.push_back(fmt::format("{} in {}", name_of(cue.kind), round->number()));
        }
    };
    player = &hosted.join(round_trip(100ms), options);
    const auto put_player_at = [&](Vec3 position) {
        hosted.game.run(1s);
        hosted.match().edit().bodies.at(hosted.seat_of(*player).agent) = {.position = position};
        hosted.game.run(8s);
    };
    put_player_at({0, -1000, 0});
    put_player_at({10, 0, 0});
    EXPECT_THAT(heard, ElementsAre("death in 0", "restarted in 1", "level_entered in 2"));
}

TEST(LateJoiners, TheyAreToldOfAnEndingWithItsOwnTick) {
    Hosted hosted{
        scripted_stage(R"(script.a = { level = "one", delay = 2, actions = [{ win = true }] })",
                       open_floor(), {Marker{.kind = "player_spawn"}})};
    std::vector<Tick> ticks;
    ClientOptions options;
    options.callbacks.notices = [&](const ReliableEvents& events) {
        for (const Timed<Outcome>& ending : events.endings) ticks.push_back(ending.tick);
    };
    hosted.join({}, options);
    ASSERT_TRUE(hosted.game.run_until([&] { return !ticks.empty(); }, 3s));
    hosted.join({}, options);
    EXPECT_THAT(ticks, ElementsAre(ticks.front(), ticks.front()));
}

BandwidthFigures serve_horde(int agents, int launches, int client_rate, int link_rate = 0) {
    LinkProfile link = round_trip(100ms, {}, 0.02F);
    link.bytes_per_second = link_rate;
    return run_bandwidth_bench(stage_of("", square_floor(40)),
                               {.agents = agents,
                                .launches_per_second = launches,
                                .link = link,
                                .duration = 2s,
                                .client_bytes_per_second = client_rate});
}

TEST(Horde, TheNearAreServedWellAndTheBudgetHoldsUnderAFloodOfShots) {
    const BandwidthFigures figures = serve_horde(400, 2000, 19'500);
    EXPECT_GT(figures.fired_per_s, 3 * figures.launches_per_s);
    EXPECT_GT(figures.launches_per_s, 100);
    EXPECT_LE(figures.down_bytes_per_s_peak, 19'500 * 1.05);
    EXPECT_GT(figures.near_updates_hz, 6);
    EXPECT_LT(figures.near_error_m_p95, 0.25);
}

TEST(Horde, OnTheSmallestBudgetThreatsAreStillTold) {
    const BandwidthFigures figures = serve_horde(10, 10, 4000);
    EXPECT_GT(figures.launches_per_s, figures.fired_per_s * 0.8);
    EXPECT_LE(figures.down_bytes_per_s, 4000 * 1.05);
    EXPECT_GT(figures.near_updates_hz, 4);
}

TEST(Horde, AHigherBudgetBuysMoreUnlessTheLinkCannotBearIt) {
    const BandwidthFigures ample = serve_horde(400, 0, 64'000);
    EXPECT_GT(ample.updates_hz_least, 15);
    const BandwidthFigures narrow = serve_horde(400, 0, 64'000, 20'000);
    EXPECT_LT(narrow.down_bytes_per_s, 20'000 * 1.2);
    EXPECT_GT(narrow.near_updates_hz, 10);
}

}  // namespace
}  // namespace sortie::testing
