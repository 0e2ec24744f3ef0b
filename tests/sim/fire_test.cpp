#include <gtest/gtest.h>

#include "tests/harness/scenario.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view flammables = R"(
    furnish = { scenery = "crate", hazard = "wood" }
    fire.pool = { radius = 4, growth = 2, duration = 3, pulse_interval = 0.5, pulse_damage = 10 }
    fire.wood = { radius = 1.5, growth = 0.5, duration = 4, pulse_interval = 0.25, pulse_damage = 1 }
    scenery.crate = { burns_as = "wood", radius = 0.5, fuel = 6 }
    projectile.flare = { damage = 0, fire = "pool" }
    agent.soldier = { burns_as = "wood", health.points = 1000 }
    agent.straw = { burns_as = "wood", health.points = 5, senses.sight_range = 0 }
)";

std::vector<Marker> crates_at(std::initializer_list<float> places) {
    std::vector<Marker> markers;
    for (const float x : places) markers.push_back({.kind = "flammable", .position = {x, 0, 0}});
    return markers;
}

void light(Scenario& arena, EntityId host, EntityId by = {}) {
    const Vec3 place =
        arena.alive(host) ? arena.position(host) : arena.world().scenery.at(host).position;
    const Tick now = arena.world().now;
    arena.edit().fires.insert(host, {.def = *arena.stage().content.fire.find("wood"),
                                     .igniter = by ? arena.world().agents.at(by) : Identity{},
                                     .position = place + up(0.5F),
                                     .lit = now,
                                     .next_pulse = now,
                                     .expires = now + 240});
}

bool has_caught(const Scenario& arena, EntityId host) {
    return std::ranges::count(arena.log().ignition, host, &Ignition::host) > 0;
}

TEST(Fire, ItGrowsFromNothingHurtsWhatItReachesAndExpires) {
    Scenario arena{flammables};
    // The fire reaches 1, 2, 3 and 4 m at its first four pulses, and has six in all.
    const EntityId near = arena.add_enemy("dummy", {1, 0, 0});
    const EntityId far = arena.add_enemy("dummy", {0, 0, 4});
    const EntityId beyond = arena.add_enemy("dummy", {-4.6F, 0, 0});
    arena.launch("flare", {0, 0.5F, 0}, {0, 0, 0});
    arena.run(1 + 30);
    EXPECT_EQ(arena.health(near), 90);
    arena.run(89);
    EXPECT_EQ(arena.health(far), 100);
    arena.run(1);
    EXPECT_EQ(arena.health(far), 90);

    EXPECT_EQ(arena.run_until([&] { return arena.world().fires.empty(); }, 100), 60);
    EXPECT_EQ(arena.health(near), 40);
    EXPECT_EQ(arena.health(far), 70);
    EXPECT_EQ(arena.health(beyond), 100);
}

TEST(Fire, ItCrossesARowOfCratesStopsAtAGapAndBurnsOut) {
    Scenario arena{flammables, open_floor(), crates_at({0, 1.5F, 3, 4.5F, 8})};
    const std::vector crates(arena.world().scenery.ids().begin(),
                             arena.world().scenery.ids().end());
    light(arena, crates[0]);
    arena.run_until([&] { return arena.world().fires.empty(); }, 60 * 12);
    EXPECT_TRUE(has_caught(arena, crates[3]));
    EXPECT_FALSE(has_caught(arena, crates[4]));
    EXPECT_EQ(arena.world().scenery.size(), 1U);
}

TEST(Fire, ABurningRunnerCarriesItOverTheGap) {
    Scenario arena{flammables, open_floor(), crates_at({0, 10})};
    const EntityId first = arena.world().scenery.ids()[0];
    const EntityId second = arena.world().scenery.ids()[1];
    const EntityId runner = arena.add_player({0, 0, 1});
    light(arena, first);
    arena.run_until([&] { return arena.burning(runner); }, 60);
    arena.controls(runner).move = {1, 0, 0};
    arena.run(150);
    EXPECT_TRUE(arena.burning(second));
}

TEST(Fire, ItDoesNotPassAWall) {
    Mesh mesh = open_floor();
    add_block(mesh, {0.7F, 0, -5}, {0.8F, 3, 5});
    Scenario arena{flammables, mesh, crates_at({0, 1.5F, -1.5F})};
    const std::vector crates(arena.world().scenery.ids().begin(),
                             arena.world().scenery.ids().end());
    light(arena, crates[0]);
    arena.run(120);
    EXPECT_FALSE(arena.burning(crates[1]));
    EXPECT_TRUE(arena.burning(crates[2]));
}

TEST(Fire, AThingHoldsOneFireAndTouchingAnotherRestartsItsTimer) {
    Scenario arena{flammables, open_floor(), {{.kind = "hazard"}}};
    const EntityId player = arena.add_player({1, 0, 0});
    arena.run(600);
    EXPECT_EQ(arena.log().ignition.size(), 1U);

    arena.controls(player).move = {1, 0, 0};
    const Ticks burnt = arena.run_until([&] { return !arena.burning(player); }, 300);
    EXPECT_NEAR(burnt, 240, 16);
    EXPECT_EQ(arena.world().fires.size(), 1U);  // The hazard never expires.
}

TEST(Fire, AKillIsCreditedToTheIgniterEvenAfterTheyAreGone) {
    Scenario arena{flammables, open_floor(), crates_at({10})};
    const EntityId arsonist = arena.add_player({});
    const EntityId victim = arena.add_enemy("straw", {11, 0, 0});
    light(arena, arena.world().scenery.ids()[0], arsonist);
    arena.command({CommandKind::leave, 0});
    arena.run_until([&] { return !arena.alive(victim); }, 200);
    EXPECT_FALSE(arena.alive(arsonist));
    EXPECT_EQ(arena.killer_of(victim), arsonist);
}

}  // namespace
}  // namespace sortie::testing
