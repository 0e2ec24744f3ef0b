#include <gtest/gtest.h>

#include "sim/replication.hpp"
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
    prop.box = { burns_as = "wood", fuel = 6 }
    prop.rock = {}
    prop.barrel = { shape = "cylinder", width = 0.6, health = 10, burns_as = "wood", blast = "boom" }
    blast.boom.radius = 4
)";

std::vector<Marker> crates_at(std::initializer_list<float> places) {
    std::vector<Marker> markers;
    for (const float x : places) markers.push_back({.kind = "flammable", .position = {x, 0, 0}});
    return markers;
}

void light(Scenario& arena, EntityId host, EntityId by = {}) {
    // A fire finds its way to a host that can move.
    const Scenery* scenery = arena.world().scenery.find(host);
    const Vec3 place = scenery ? scenery->position : Vec3{};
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

TEST(Fire, ItSinksWithAHostWhoCrouches) {
    Scenario arena{flammables};
    const EntityId player = arena.add_player({});
    light(arena, player);
    arena.controls(player).buttons.crouch = true;
    arena.run(2);
    EXPECT_NEAR(arena.world().fires.at(player).position.y, 1.8 * 0.75 / 2, 0.01);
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

TEST(Fire, ManyThatOverlapCostEventsByTheirVictimsAndDealAllTheirDamage) {
    Scenario arena{R"(
        fire.wide = { radius = 20, growth = 0, pulse_damage = 3 }
        agent.ox = { extends = "dummy", burns_as = "wide", health = { points = 10000, flat_reduction = 1 } }
    )"};
    const std::array arsonists{arena.add_player({-28, 0, 28}), arena.add_player({28, 0, 28})};
    std::vector<EntityId> herd(30);
    float x = -15;
    for (EntityId& ox : herd) ox = arena.add_enemy("ox", {x += 1, 0, 0});
    World& world = arena.edit();
    for (std::size_t fire = 0; fire < 200; ++fire)
        world.fires.insert(world.entities.create(),
                           {.igniter = world.agents.at(arsonists.at(fire % 2)), .position = up(1)});
    arena.run(1);

    EXPECT_EQ(arena.log().damage.size(), herd.size() * (AreaHarm::most_separate_blows + 2));
    EXPECT_EQ(arena.log().spark.size(), herd.size());
    for (const EntityId ox : herd) EXPECT_FLOAT_EQ(arena.health(ox), 10'000 - 200 * (3 - 1));
    for (const PlayerRecord& player : world.roster.players)
        EXPECT_FLOAT_EQ(player.damage_dealt, 30 * 100 * (3 - 1));
}

Marker prop_marker(std::string definition, Vec3 foot) {
    return {.kind = "prop", .definition = std::move(definition), .position = foot};
}

FireView fire_seen_by_clients(const Scenario& arena) {
    View view;
    fill_view(view, arena.world(), arena.stage().content);
    return view.fires.rows()[0];
}

TEST(Fire, ItSpreadsToPropsThatCanBurnAndTheyBreakWhenTheirFuelIsSpent) {
    Scenario arena{flammables,
                   open_floor(),
                   {{.kind = "hazard"},
                    prop_marker("box", {1.5F, 0, 0}),
                    prop_marker("box", {3, 0, 0}),
                    prop_marker("rock", {-1.5F, 0, 0})}};
    const std::vector props(arena.world().props.ids().begin(), arena.world().props.ids().end());
    arena.run_until([&] { return arena.burning(props[0]); }, 60);
    EXPECT_EQ(arena.run_until([&] { return !arena.burning(props[0]); }, 400), 6 * 60);
    arena.run(60);
    EXPECT_TRUE(has_caught(arena, props[1]));
    EXPECT_FALSE(has_caught(arena, props[2]));
    EXPECT_EQ(arena.world().props.size(), 1U);
}

TEST(Fire, ItMovesWithAPropAndLeavesItWholeIfItExpiresFirst) {
    Scenario arena{flammables, open_floor(), {prop_marker("box", {})}};
    const EntityId box = arena.world().props.ids()[0];
    light(arena, box);
    throw_prop(arena.edit().props.at(box), {}, {8, 8, 0});
    arena.run(30);
    EXPECT_GT(arena.world().fires.at(box).position.x, 3);
    EXPECT_EQ(arena.world().fires.at(box).position, arena.world().props.at(box).position);
    arena.run(240);
    EXPECT_FALSE(arena.burning(box));
    EXPECT_EQ(arena.world().props.at(box).fuel, (6 - 4) * 60);
}

TEST(Fire, ItSetsOffABarrelInTheNameOfTheIgniter) {
    Scenario arena{
        flammables, open_floor(), {{.kind = "flammable"}, prop_marker("barrel", {1.5F, 0, 0})}};
    const EntityId arsonist = arena.add_player({-10, 0, 0});
    const EntityId victim = arena.add_enemy("straw", {4.5F, 0, 0});
    light(arena, arena.world().scenery.ids()[0], arsonist);
    arena.run_until([&] { return !arena.log().blast.empty(); }, 180);
    EXPECT_EQ(arena.killer_of(victim), arsonist);
}

TEST(Fire, AHazardStillIgnitesAfterAnHour) {
    Scenario arena{flammables, open_floor(), {{.kind = "hazard"}}};
    arena.edit().now += Tick{60} * 3600;
    arena.run(60);
    const EntityId player = arena.add_player({1, 0, 0});
    arena.run(15);
    EXPECT_TRUE(arena.burning(player));
}

TEST(Fire, AHazardsMarkerMaySetItsRadius) {
    Scenario arena{flammables, open_floor(), {{.kind = "hazard", .radius = 6}}};
    const EntityId inside = arena.add_enemy("dummy", {6.3F, 0, 0});
    const EntityId outside = arena.add_enemy("dummy", {-6.5F, 0, 0});
    arena.run(60);
    EXPECT_LT(arena.health(inside), 100);
    EXPECT_EQ(arena.health(outside), 100);
    EXPECT_EQ(fire_seen_by_clients(arena).radius.value(), 6);
}

TEST(Fire, ClientsSeeItsLightGrowWithIt) {
    Scenario arena{
        "fire.lamp = { radius = 2, growth = 1, light = { intensity = 400, range = 12 } }",
        open_floor(),
        {{.kind = "hazard", .definition = "lamp"}}};
    for (const auto& [intensity, range] : {std::pair{100, 6}, {400, 12}, {400, 12}}) {
        arena.run(30);
        const FireView fire = fire_seen_by_clients(arena);
        const FireLight shone = arena.stage().content.fire[fire.def].light_at(fire.radius.value());
        EXPECT_EQ(shone.intensity, intensity);
        EXPECT_EQ(shone.range, range);
    }
}

/// Lights a field of crates, each within reach of four others, and counts the work of burning it
/// out: the sparks and the damage that it emits.
std::size_t work_to_burn(std::string_view kind, int crates) {
    std::vector<Marker> markers;
    for (int i = 0; i < crates; ++i) {
        const auto [row, column] = std::div(i, 50);
        const Vec3 place{static_cast<float>(column - 25), 0, static_cast<float>(row - 20)};
        markers.push_back({.kind = std::string{kind}, .position = place * 1.1F});
    }
    Scenario arena{R"(
        furnish = { scenery = "crate", prop = "crate" }
        fire.wood = { radius = 0.8, growth = 0, duration = 0.3, pulse_interval = 0.2 }
        scenery.crate = { burns_as = "wood", fuel = 0.75 }
        prop.crate = { burns_as = "wood", fuel = 0.75 })",
                   open_floor(), markers};
    const World& world = arena.world();
    for (const EntityId id : kind == "prop" ? world.props.ids() : world.scenery.ids()) {
        light(arena, id);
    }
    arena.run(46);
    EXPECT_TRUE(world.fires.empty() && world.props.empty() && world.scenery.empty()) << kind;
    return arena.log().spark.size() + arena.log().damage.size();
}

TEST(Fire, TwoThousandCratesBurnOutAtACostInStepWithTheirNumber) {
    for (const char* kind : {"flammable", "prop"}) {
        const auto few = static_cast<double>(work_to_burn(kind, 500));
        // A crate gets one spark in each of the four pulses, however many neighbours burn.
        EXPECT_GE(few, 500 * 4);
        EXPECT_NEAR(static_cast<double>(work_to_burn(kind, 2000)) / few, 4, 0.2) << kind;
    }
}

}  // namespace
}  // namespace sortie::testing
