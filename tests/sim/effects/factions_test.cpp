#include <gmock/gmock.h>

#include "tests/harness/scenario.hpp"
#include "tests/support/errors.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view powers = R"(
    # This defines agent.soldier itself.
    match.respawn_delay = 60
    weapon.gun = { projectile = "dart", interval = 0.3 }
    projectile.dart = { damage = 10, hitscan = true }
    [faction]
    ants.hostile_to = ["bees", "crabs", "players"]
    bees.hostile_to = ["crabs"]
    crabs = {}
    guards = { allied_with = ["players"], hostile_to = ["ants"] }
    deer = {}
    [agent]
    soldier.weapons = ["gun"]
    ant = { extends = "soldier", faction = "ants" }
    bee = { extends = "soldier", faction = "bees" }
    crab = { extends = "soldier", faction = "crabs" }
    guard = { extends = "soldier", faction = "guards" }
    deer = { extends = "soldier", faction = "deer" }
    [loadout]
    ant.faction = "ants"
)";

TEST(Factions, ThreeFightEachOtherWithNoPlayerNearAndLeaveANeutralAlone) {
    Mesh mesh = square_floor(200, {-30, 0, -30});
    Scenario arena{std::string{powers} + "[tactics]\n", mesh};
    arena.add_player({160, 0, 160});
    const EntityId deer = arena.add_enemy("deer", {-25, 0, -25});
    for (int i = 0; i < 4; ++i) {
        const auto offset = static_cast<float>(2 * i);
        arena.add_enemy("ant", {offset, 0, 0});
        arena.add_enemy("bee", {offset + 14, 0, 10});
        arena.add_enemy("crab", {offset, 0, 20});
    }
    arena.run(1800);
    std::set<std::pair<int, int>> fights;
    for (const Wound& wound : arena.log().wound) {
        EXPECT_NE(wound.source.faction, wound.victim.faction);
        fights.insert(std::minmax<int>({wound.source.faction.raw, wound.victim.faction.raw}));
    }
    std::set<Faction> left;
    for (const Identity& agent : arena.world().agents.rows()) left.insert(faction_of(agent));
    EXPECT_EQ(fights.size(), 3U);
    EXPECT_LE(left.size(), 3U);
    EXPECT_EQ(arena.health(deer), 100);
    EXPECT_TRUE(arena.log().combat.empty());
}

TEST(Factions, OnlyTheHostileGoForAPlayerAndAnAllyDefendsThem) {
    Scenario arena{powers};
    const EntityId player = arena.add_player({});
    const EntityId bee = arena.add_enemy("bee", {-5, 0, 0});
    const EntityId guard = arena.add_enemy("guard", {5, 0, 0});
    arena.run(120);
    EXPECT_TRUE(arena.log().shot.empty());
    EXPECT_FALSE(arena.world().engagements.at(bee).player);
    EXPECT_EQ(arena.world().agents.at(guard).team, Team::players);
    const EntityId ant = arena.add_enemy("ant", {12, 0, 8});
    arena.run(60);
    EXPECT_EQ(arena.world().awareness.at(guard).target, ant);
    EXPECT_EQ(arena.world().awareness.at(ant).target, guard);
    EXPECT_EQ(arena.health(player), 100);
}

TEST(Factions, ShotsPassAlliesAndHitNeutralsButALockTakesOnlyTheHostile) {
    Scenario arena{powers};
    const EntityId player = arena.add_player({});
    const EntityId guard = arena.add_enemy("guard", {0, 0, 4});
    const EntityId deer = arena.add_enemy("deer", {0, 0, 8});
    arena.controls(player) = {.pitch = -3, .fire = true, .buttons = {.lock_on = true}};
    arena.run(1);
    EXPECT_EQ(arena.health(guard), 100);
    EXPECT_EQ(arena.health(deer), 90);
    EXPECT_FALSE(arena.world().sights.at(player).lock);
}

TEST(Factions, ASeatInAnotherIsItsAllyAndFairGameForThePlayers) {
    Scenario arena{powers,
                   open_floor(),
                   {{.kind = "player_spawn"}, {.kind = "player_spawn", .position = {0, 0, 8}}}};
    const EntityId human = arena.join("Ada");
    const EntityId traitor = arena.join("Bob", 1);
    const EntityId ant = arena.add_enemy("ant", {25, 0, 25});
    arena.aim(human, arena.position(traitor) + up(1));
    arena.controls(human).fire = true;
    arena.run(30);
    EXPECT_EQ(arena.world().engagements.at(ant).player, human);
    arena.run_until([&] { return !arena.alive(traitor); }, 300);
    EXPECT_EQ(arena.world().roster.players[0].kills, 1);
}

TEST(Factions, AFaultInThemNamesItsLine) {
    const auto fault = [](std::string_view toml) { return error_from([&] { stage_of(toml); }); };
    EXPECT_EQ(fault("faction.ants.hostile_to = ['player']"),
              "test.toml:1: there is no faction 'player'; did you mean 'players'?");
    EXPECT_THAT(fault("faction.a.hostile_to = ['b']\nfaction.b.allied_with = ['a']"),
                ::testing::StartsWith("test.toml:2: 'b' cannot be both"));
    EXPECT_THAT(fault("faction.enemies = {}"), ::testing::HasSubstr("choose another name"));
    EXPECT_THAT(fault("ability.a.needs = ['airborn']"),
                ::testing::HasSubstr("did you mean 'airborne'?"));
}

}  // namespace
}  // namespace sortie::testing
