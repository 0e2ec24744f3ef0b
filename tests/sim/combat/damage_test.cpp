#include <gtest/gtest.h>

#include "tests/harness/scenario.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view harm_pack = R"(
    agent.plated = { senses.sight_range = 0, health = { impact_multiplier = 0.5, head_multiplier = 3 } }
    projectile.dart = { speed = 60, damage = 10 }
    projectile.shell = { speed = 60, damage = 500 }
)";

TEST(Damage, TheHitZoneAndTheTargetsModifiersMultiply) {
    Scenario arena{harm_pack};
    const EntityId target = arena.add_enemy("plated", {5, 0, 0});
    const float foot = arena.position(target).y;
    arena.launch("dart", {0, foot + 1, 0}, {5, foot + 1, 0});
    arena.run(10);
    EXPECT_EQ(arena.health(target), 100 - 5);
    arena.launch("dart", {0, foot + 1.65F, 0}, {5, foot + 1.65F, 0});
    arena.run(10);
    EXPECT_EQ(arena.health(target), 100 - 5 - 15);
    EXPECT_EQ(arena.log().hit.at(1).zone, HitZone::head);
}

TEST(Damage, ShotsPassThroughTeammatesUnlessFriendlyFireIsOn) {
    for (const bool friendly_fire : {false, true}) {
        Scenario arena{std::string{harm_pack} + (friendly_fire ? "match.friendly_fire = 0.5" : "")};
        const EntityId shooter = arena.add_player({});
        const EntityId friend_in_the_way = arena.add_player({3, 0, 0});
        const EntityId enemy = arena.add_enemy("dummy", {6, 0, 0});
        arena.launch("dart", {0, 1, 0}, {6, 1, 0}, shooter);
        arena.run(10);
        EXPECT_EQ(arena.health(friend_in_the_way), friendly_fire ? 95 : 100);
        EXPECT_EQ(arena.health(enemy), friendly_fire ? 100 : 90);
    }
}

TEST(Damage, TwoAgentsKillEachOtherInOneTick) {
    Scenario arena{harm_pack};
    const EntityId player = arena.add_player({});
    const EntityId enemy = arena.add_enemy("dummy", {5, 0, 0});
    arena.launch("shell", {0, 1, 0}, {5, 1, 0}, player);
    arena.launch("shell", {5, 1, 0}, {0, 1, 0}, enemy);
    arena.run_until([&] { return !arena.log().death.empty(); }, 10);
    EXPECT_EQ(arena.killer_of(player), enemy);
    EXPECT_EQ(arena.killer_of(enemy), player);
}

TEST(Damage, AKillIsCreditedOnceAndOutlivesTheKiller) {
    Scenario arena{harm_pack};
    const EntityId player = arena.add_player({});
    const EntityId enemy = arena.add_enemy("dummy", {25, 0, 0});
    arena.launch("shell", {0, 1, 0}, {25, 1, 0}, player);
    arena.launch("shell", {0, 1, 0}, {25, 1, 0}, player);
    arena.launch("shell", {0, 1, 1}, {0, 1, 0});
    arena.run(5);
    ASSERT_FALSE(arena.alive(player));
    arena.run(25);
    EXPECT_EQ(arena.killer_of(enemy), player);
    EXPECT_EQ(arena.world().roster.players[0].kills, 1);
    EXPECT_EQ(arena.world().score.kills, 1);
}

}  // namespace
}  // namespace sortie::testing
