#include <gmock/gmock.h>

#include "tests/harness/scenario.hpp"
#include "tests/support/errors.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view ambush = R"(
    furnish.encounters = ["ambush"]
agent.lookout = {}
agent.guard.senses = { alert = "dull", sight_range = 0 }
alert.dull = {}
    agent.heavy.senses.sight_range = 0
    projectile.shell.damage = 500
    [encounter.ambush]
    tickets = [{ agent = "dummy", count = 30 }, { agent = "heavy", count = 10 }]
    least_alive = 2
    most_alive = 6
    wave_size = 4
    wave_delay = 1
    wave_delay_deviation = 0.2
)";

const Marker trigger{.kind = "encounter", .name = "here", .position = {10, 0, 0}, .radius = 3};

template <class Draw>
std::pair<double, double> mean_and_deviation(const Draw& draw) {
    constexpr int draws = 10'000;
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < draws; ++i) {
        const double value = draw();
        sum += value;
        squares += value * value;
    }
    return {sum / draws, std::sqrt(squares / draws - sum * sum / draws / draws)};
}

TEST(Encounters, WaveSizesAndDelaysHaveTheGivenMeanAndDeviation) {
    EncounterDef def{.wave_size = 10, .wave_size_deviation = 2};
    def.wave_delay.ticks = 480;
    def.wave_delay_deviation.ticks = 60;
    Random random{7};
    const auto [size, size_deviation] =
        mean_and_deviation([&] { return draw_wave_size(def, random); });
    const auto [delay, delay_deviation] =
        mean_and_deviation([&] { return draw_wave_delay(def, random); });
    EXPECT_NEAR(size, 10, 0.06);
    EXPECT_NEAR(size_deviation, 2, 0.05);
    EXPECT_NEAR(delay, 480, 2);
    EXPECT_NEAR(delay_deviation, 60, 1.5);
}

TEST(Encounters, OneWaitsUntilAPlayerComesNear) {
    Scenario arena{ambush, open_floor(), {trigger}};
    const EntityId player = arena.add_player({});
    arena.run(120);
    EXPECT_TRUE(arena.log().wave.empty());
    arena.controls(player).move = {1, 0, 0};
    arena.run_until([&] { return !arena.log().wave.empty(); }, 120);
    EXPECT_NEAR(arena.position(player).x, 7, 0.1);
}

TEST(Encounters, TheLimitsHoldEveryTicketIsSpentAndThenTheMatchIsWon) {
    Scenario arena{ambush, open_floor(), {trigger}};
    arena.add_player(trigger.position);
    arena.add_enemy("lookout", {12, 0, 0});
    const auto& members = arena.world().encounter_members;
    arena.run(300);
    EXPECT_EQ(members.size(), 6U);

    while (!members.empty()) {
        arena.launch("shell", arena.position(members.ids()[0]) + up(1), {});
        arena.run(4);
        ASSERT_LE(members.size(), 6U);
        ASSERT_TRUE(members.size() >= 2 || arena.log().spawn.size() == 40);
    }
    const auto heavy = *arena.stage().content.agent.find("heavy");
    EXPECT_EQ(std::ranges::count(arena.log().spawn, heavy, &Identity::def), 10);
    EXPECT_EQ(arena.world().score.kills, 40);
    EXPECT_EQ(arena.log().ending, std::vector{Outcome::won});
}

TEST(Encounters, NothingSpawnsInASolidOrOnAnIsland) {
    Mesh mesh = open_floor();
    const Box solid{{-8, 0, -8}, {8, 5, 8}};
    add_block(mesh, solid.min, solid.max);
    const auto stage = stage_of(ambush, mesh);
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        Scenario arena{stage, {.seed = seed}};
        arena.command({CommandKind::autoplay, 0});
        arena.edit().combat.until_calm = 200;
        arena.run(200);
        ASSERT_GE(arena.log().spawn_request.size(), 5U);
        for (const SpawnRequest& spawn : arena.log().spawn_request) {
            ASSERT_FALSE(solid.grown(0.4F).contains(spawn.position)) << "seed " << seed;
        }
    }
}

constexpr std::string_view guards = R"(
    agent.guard.senses = { alert = "dull", sight_range = 0 }
    agent.lookout = {}
    alert.dull = { hearing = 0, memory = 600 }
    projectile.shell.damage = 500
    match.calm_after = 1
    difficulty = { usual = {}, double.encounter_size = 2 }
    [encounter.post]
    tickets = [{ agent = "guard", count = 4 }]
    wave_size = 2
    wave_size_deviation = 0
    wave_delay = 1
    wave_delay_deviation = 0
)";

std::vector<Marker> post_at(const std::string& name, Vec3 place) {
    return {
        {.kind = "encounter", .name = name, .definition = "post", .position = place, .radius = 4},
        {.kind = "enemy_spawn", .group = name, .position = place + Vec3{0, 0, 15}}};
}

std::ptrdiff_t unaware_in(const Scenario& arena) {
    return std::ranges::count_if(arena.world().encounter_members.ids(), [&](EntityId id) {
        return arena.world().awareness.at(id).unaware();
    });
}

void kill_enemies(Scenario& arena) {
    for (const auto& [id, agent] : arena.world().agents) {
        if (agent.team == Team::enemies) arena.launch("shell", arena.position(id) + up(1), {});
    }
    arena.run(2);
}

TEST(Encounters, OutsideCombatOneUnawareWaveWaitsForIt) {
    Scenario arena{guards, open_floor(), post_at("a", {})};
    arena.add_player({});
    arena.run(300);
    EXPECT_EQ(arena.log().wave.size(), 1U);
    EXPECT_EQ(unaware_in(arena), 2);
    EXPECT_TRUE(arena.log().combat.empty());

    arena.add_enemy("lookout", {3, 0, 0});
    arena.run(20);
    EXPECT_EQ(arena.world().encounter_members.size(), 4U);
    EXPECT_EQ(unaware_in(arena), 2);
}

TEST(Encounters, InCombatOneRunsAtOnceAndItsEnemiesKnowOfThePlayers) {
    Scenario arena{guards, open_floor(), post_at("a", {10, 0, 0})};
    const EntityId player = arena.add_player({});
    arena.add_enemy("lookout", {0, 0, -3});
    arena.controls(player).move = {1, 0, 0};
    arena.run_until([&] { return arena.log().wave.size() == 2; }, 200);
    EXPECT_EQ(arena.world().encounter_members.size(), 4U);
    EXPECT_EQ(unaware_in(arena), 0);
}

TEST(Encounters, OneThatAScriptStartsRunsAtOnceAndHasNoTriggerOfItsOwn) {
    const std::string toml =
        std::string{guards} + "[script.go]\nlevel = 'one'\ndelay = 1\nactions = [{ start = 'a' }]";
    Scenario arena{scripted_stage(toml, open_floor(), post_at("a", {}))};
    arena.add_player({});
    arena.run(60);
    EXPECT_TRUE(arena.log().wave.empty());
    arena.run(62);
    EXPECT_EQ(arena.world().encounter_members.size(), 4U);
    EXPECT_EQ(unaware_in(arena), 0);
}

TEST(Encounters, AnUnawareWaveThatDiesUnnoticedIsTheLast) {
    Scenario arena{guards, open_floor(), post_at("a", {})};
    arena.add_player({});
    arena.run(5);
    kill_enemies(arena);
    EXPECT_EQ(arena.world().score.outcome, Outcome::won);
    EXPECT_EQ(arena.world().score.kills, 2);
}

TEST(Combat, EachPlayerIsToldOnceOfItsStartAndOnceOfItsEndHoweverManyEncountersOverlap) {
    std::vector<Marker> markers = post_at("a", {});
    std::ranges::copy(post_at("b", {10, 0, 0}), std::back_inserter(markers));
    Scenario arena{guards, open_floor(), markers};
    const EntityId walker = arena.add_player({});
    arena.add_player({-10, 0, 0});
    arena.add_enemy("lookout", {0, 0, -3});
    arena.controls(walker).move = {1, 0, 0};
    const auto running = [&] {
        return std::ranges::count(arena.world().encounters.rows(), EncounterPhase::running,
                                  &Encounter::phase);
    };
    arena.run_until([&] { return running() == 2; }, 200);
    while (running() > 0) kill_enemies(arena);
    arena.run(120);

    std::vector<std::pair<int, bool>> told;
    for (const auto& [seat, began] : arena.log().combat) told.emplace_back(seat, began);
    EXPECT_EQ(told,
              (std::vector<std::pair<int, bool>>{{0, true}, {1, true}, {0, false}, {1, false}}));
}

TEST(Difficulty, EncountersGrowWithItAndWithThePlayers) {
    const auto enemies_met = [](int players, std::uint16_t difficulty) {
        Scenario arena{stage_of(guards, open_floor(), post_at("a", {})),
                       {.seats = 8, .difficulty = {difficulty}}};
        for (int i = 0; i < players; ++i) arena.add_player({static_cast<float>(i), 0, 0});
        arena.edit().combat = {true, 600};
        arena.run(600);
        return arena.log().spawn.size();
    };
    constexpr std::uint16_t doubled = 1;
    EXPECT_EQ(enemies_met(1, 0), 4U);
    EXPECT_EQ(enemies_met(3, 0), 6U);  // A quarter more for each.
    EXPECT_EQ(enemies_met(3, doubled), 12U);
}

TEST(Encounters, ASpawnerWithNoPathToItsEncounterIsRefused) {
    Mesh mesh = open_floor();
    add_block(mesh, {-0.5F, 0, -30}, {0.5F, 4, 30});
    const Marker cut_off{.kind = "enemy_spawn", .position = {-10, 0, 0}};
    EXPECT_THAT(error_from([&] { return Scenario{ambush, mesh, {trigger, cut_off}}; }),
                HasSubstr("(-10, 0, 0)"));
}

}  // namespace
}  // namespace sortie::testing
