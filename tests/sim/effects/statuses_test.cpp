#include <gmock/gmock.h>

#include "sim/replication.hpp"
#include "tests/harness/scenario.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view potions = R"(
    match.respawn_delay = 0.1
    agent.soldier.weapons = ["gun"]
    weapon.gun = { projectile = "dart", interval = 0.1, magazine = 200, reload_time = 1 }
    agent.shielded = { extends = "dummy", health.shield = { points = 30, regeneration = 10, regeneration_pause = 1 } }
    agent.slug = { extends = "dummy", health = { armour = 100, resistances = [{ damage_type = "acid", multiplier = 0.5 }] } }
    [damage_type]
    acid = { ignores_armour = true, shield_multiplier = 0 }
    shock.shield_multiplier = 3
    [status]
    poison = { duration = 2, max_stacks = 3, pulse = { interval = 0.5, damage = 2, effects.damage_type = "acid" } }
    long = { duration = 1, again = "extend" }
    once = { duration = 1, again = "keep" }
    antidote = { duration = 1, removes = ["poison"] }
    rage = { max_stacks = 2, modifiers = [{ stat = "damage_dealt", add = 0.5 }, { stat = "damage_dealt", multiply = 2 }] }
    coated.modifiers = [{ stat = "damage_taken", multiply = 0, damage_type = "acid" }]
    nimble = { duration = 60, modifiers = [{ stat = "fire_rate", add = 0.1 }, { stat = "reload_speed", multiply = 2 }, { stat = "speed", add = 0.2 }] }
    giant = { duration = 1, modifiers = [{ stat = "health", add = 100 }] }
    veteran = { lasts = "run", max_stacks = 9, modifiers = [{ stat = "shield", add = 5 }] }
    marked.lasts = "life"
    [projectile]
    dart.damage = 10
    shell.damage = 500
    spit = { damage = 10, effects.damage_type = "acid" }
    spark = { damage = 15, effects.damage_type = "shock" }
    salve = { damage = 0, effects = { heal = 25, shield = 5 } }
)";

StatusBit status_named(const Scenario& arena, std::string_view name) {
    const Catalogue<StatusDef>& catalogue = arena.stage().content.status;
    return bit_of(catalogue.require(name, "status"), catalogue);
}

void give(Scenario& arena, EntityId agent, std::string_view name, EntityId by = {}) {
    const Catalogue<StatusDef>& catalogue = arena.stage().content.status;
    Table<TimedStatuses>& table = arena.edit().afflictions;
    (table.contains(agent) ? table.at(agent) : table.insert(agent, {}))
        .give(status_named(arena, name),
              catalogue[catalogue.require(name, "status")].duration.ticks,
              by ? arena.world().agents.at(by) : Identity{}, catalogue);
}

int stacks(const Scenario& arena, EntityId agent, std::string_view name) {
    return statuses_of(agent, arena.world(), arena.stage().content)
        .stacks(status_named(arena, name));
}

float harm_of(Scenario& arena, EntityId target, std::string_view projectile, EntityId by = {}) {
    const float before = arena.health(target);
    arena.strike(target, projectile, {-1, 0, 0}, by);
    arena.run(1);
    return before - arena.health(target);
}

TEST(Stacking, PoisonStacksToItsLimitPulsesForEachAndCreditsWhoeverGaveIt) {
    Scenario arena{potions};
    const EntityId player = arena.add_player({});
    const EntityId enemy = arena.add_enemy("dummy", {9, 0, 0});
    for (int dose = 0; dose < 5; ++dose) give(arena, enemy, "poison", player);
    EXPECT_EQ(stacks(arena, enemy, "poison"), 3);
    arena.run(200);
    EXPECT_EQ(arena.health(enemy), 100 - 4 * 3 * 2);
    EXPECT_EQ(stacks(arena, enemy, "poison"), 0);
    EXPECT_EQ(arena.world().roster.players[0].damage_dealt, 24);
    EXPECT_TRUE(arena.world().afflictions.empty());
}

TEST(Stacking, GivingOneAgainRefreshesExtendsOrKeepsItsEnd) {
    for (const auto& [name, lasts] : {std::pair{"antidote", 60}, {"long", 90}, {"once", 30}}) {
        Scenario arena{potions};
        const EntityId enemy = arena.add_enemy("dummy", {});
        give(arena, enemy, name);
        arena.run(30);
        give(arena, enemy, name);
        EXPECT_EQ(
            arena.run_until([&, wanted = name] { return stacks(arena, enemy, wanted) == 0; }, 200),
            lasts)
            << name;
    }
}

TEST(Stacking, OneStatusEndsAnotherAndKeepsItOff) {
    Scenario arena{potions};
    const EntityId enemy = arena.add_enemy("dummy", {});
    for (const char* name : {"poison", "antidote", "poison"}) give(arena, enemy, name);
    EXPECT_EQ(stacks(arena, enemy, "poison"), 0);
}

TEST(Stats, StacksAddAndThenMultiply) {
    Scenario arena{potions};
    const EntityId player = arena.add_player({});
    const EntityId enemy = arena.add_enemy("dummy", {9, 0, 0});
    give(arena, player, "rage");
    give(arena, player, "rage");
    EXPECT_EQ(harm_of(arena, enemy, "dart", player), 10 * (1 + 0.5 + 0.5) * 2 * 2);
}

TEST(Stats, TheyChangeRateOfFireToAFractionOfATickAndReloadingAndSpeed) {
    Scenario arena{potions};
    const EntityId player = arena.add_player({-25, 0, 0});
    give(arena, player, "nimble");
    arena.controls(player) = {.fire = true};
    arena.run(600);
    EXPECT_NEAR(static_cast<double>(arena.log().shot.size()), 110, 1);
    arena.controls(player) = {.move = {1, 0, 0}, .buttons = {.reload = true}};
    EXPECT_EQ(arena.run_until([&] { return arena.arsenal(player).in_hand().loaded == 200; }, 99),
              31);
    EXPECT_NEAR(arena.body(player).velocity.x, 6, 1e-3);
}

TEST(Stats, HealthKeepsItsShareAsABonusComesAndGoes) {
    Scenario arena{potions};
    const EntityId enemy = arena.add_enemy("dummy", {});
    harm_of(arena, enemy, "dart");
    give(arena, enemy, "giant");
    arena.run(2);
    EXPECT_NEAR(arena.health(enemy), 180, 1e-3);
    arena.run(60);
    EXPECT_NEAR(arena.health(enemy), 90, 1e-3);
}

TEST(Perks, OneForTheRunOutlastsDeathAndOneForALifeDoesNot) {
    Scenario arena{potions, open_floor(), {{.kind = "player_spawn"}}};
    const EntityId first = arena.join("Ada");
    for (const char* name : {"veteran", "veteran", "marked"}) give(arena, first, name);
    arena.run(600);
    EXPECT_EQ(stacks(arena, first, "marked"), 1);
    arena.strike(first, "shell");
    arena.run(120);
    const EntityId second = arena.world().seats.list[0].agent;
    ASSERT_NE(second, first);
    EXPECT_EQ(stacks(arena, second, "veteran"), 2);
    EXPECT_EQ(stacks(arena, second, "marked"), 0);
    EXPECT_EQ(arena.world().health.at(second).shield, 10);
}

TEST(DamageTypes, TheyMeetResistancesArmourAndModifiersOfTheirOwn) {
    Scenario arena{potions};
    const EntityId slug = arena.add_enemy("slug", {});
    EXPECT_EQ(harm_of(arena, slug, "dart"), 5);
    EXPECT_EQ(harm_of(arena, slug, "spit"), 5);
    give(arena, slug, "coated");
    EXPECT_EQ(harm_of(arena, slug, "spit"), 0);
    EXPECT_EQ(harm_of(arena, slug, "dart"), 5);
}

TEST(Shields, OneGoesFirstBreaksWithACueAndComesBack) {
    Scenario arena{potions};
    const EntityId enemy = arena.add_enemy("shielded", {});
    const auto shield = [&] { return arena.world().health.at(enemy).shield; };
    EXPECT_EQ(harm_of(arena, enemy, "spit"), 10);
    EXPECT_EQ(harm_of(arena, enemy, "dart"), 0);
    EXPECT_EQ(shield(), 20);
    EXPECT_NEAR(harm_of(arena, enemy, "spark"), 15 - 20.0 / 3, 1e-3);
    EXPECT_EQ(arena.cues(CueKind::shield_broken), 1);
    arena.run(60);
    EXPECT_EQ(shield(), 0);
    arena.run(60);
    EXPECT_NEAR(shield(), 10, 0.01);
}

TEST(Healing, ItStopsAtFullHealthAndIsCreditedForWhatItGave) {
    Scenario arena{potions};
    const EntityId medic = arena.add_player({9, 0, 9});
    const EntityId enemy = arena.add_enemy("dummy", {});
    harm_of(arena, enemy, "dart");
    EXPECT_EQ(harm_of(arena, enemy, "salve", medic), -10);
    EXPECT_EQ(arena.world().roster.players[0].healing, 10);
    EXPECT_EQ(arena.world().health.at(enemy).shield, 0);
}

TEST(ManyStatuses, TheLastOfThemWorksAndIsShown) {
    std::string toml;
    for (int i = 100; i < 356; ++i) toml += fmt::format("status.s{}.speed = 0.5\n", i);
    Scenario arena{toml};
    const EntityId player = arena.add_player({});
    give(arena, player, "s355");
    arena.run(1);
    EXPECT_EQ(arena.world().conditions.at(player).speed, 0.5);
    View view;
    fill_view(view, arena.world(), arena.stage().content);
    EXPECT_EQ(
        name_of_status(view.statuses.at(player).list.at(0).status, arena.stage().content.status),
        "s355");
}

}  // namespace
}  // namespace sortie::testing
