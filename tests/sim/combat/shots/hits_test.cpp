#include "../../scene/yard.hpp"
#include "range.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view shields = R"(
    prop.crate = { width = 1, height = 2, depth = 1, mass = 500, health = 15 }
    blast.pop = { radius = 3, core = 0.9, damage = 30 }
    [projectile]
    bullet = {}
    hammer = {}
    drill = {}
    beam = { hitscan = true, range = 20 }
    lance.pierce = 2
    grenade = { speed = 10, life = 1, damage = 0, blast = "pop" }
    orb = { speed = 8, life = 5, catchable = true, damage = 200 }
    stone = { speed = 8, life = 5 }
    [agent.bearer]
    senses.sight_range = 0
    [[agent.bearer.parts]]
    against = [
        { projectiles = ["hammer"], response = ["shatter"] },
        { projectiles = ["drill"], response = ["damage", "shatter", "pierce"] },
    ]
    damage_multiplier = 0.5
    [agent.mirror]
    senses.sight_range = 0
    parts = [{ response = ["reflect"] }]
)";

constexpr Vec3 from_the_front{0, 0, 3};
constexpr Vec3 from_behind{0, 0, -3};

/// The harm that one projectile does.
float harm_from(Scenario& arena, EntityId target, std::string_view projectile, Vec3 side) {
    const float before = arena.health(target);
    arena.strike(target, projectile, side);
    arena.run(10);
    return before - arena.health(target);
}

TEST(Parts, OneTypeBreaksAShieldTheOthersAreStoppedAndAllHurtTheBody) {
    Scenario arena{shields};
    const EntityId bearer = arena.add_enemy("bearer", {});
    for (const std::string_view type : {"bullet", "beam", "lance"}) {
        EXPECT_EQ(harm_from(arena, bearer, type, from_the_front), 0) << type;
        EXPECT_EQ(arena.log().hit.back().zone, HitZone::part);
    }
    for (const std::string_view type : {"bullet", "beam", "hammer"}) {
        EXPECT_EQ(harm_from(arena, bearer, type, from_behind), 10) << type;
    }
    EXPECT_EQ(arena.cues(CueKind::part_broken), 0);

    EXPECT_EQ(harm_from(arena, bearer, "hammer", from_the_front), 0);
    EXPECT_EQ(arena.cues(CueKind::part_broken), 1);
    EXPECT_EQ(harm_from(arena, bearer, "bullet", from_the_front), 10);
}

TEST(Parts, EveryResponseRunsBeforeTheProjectileGoesOn) {
    Scenario arena{shields};
    const EntityId bearer = arena.add_enemy("bearer", {});
    EXPECT_EQ(harm_from(arena, bearer, "drill", from_the_front), 5 + 10);
    EXPECT_EQ(arena.cues(CueKind::part_broken), 1);
    ASSERT_EQ(arena.log().hit.size(), 2U);
    EXPECT_TRUE(arena.log().hit[0].pierced);
    EXPECT_EQ(arena.log().hit[1].zone, HitZone::body);
}

TEST(Parts, AReflectedShotBelongsToTheReflector) {
    Scenario arena{shields};
    const EntityId player = arena.add_player({0, 0, 8});
    const EntityId mirror = arena.add_enemy("mirror", {});
    arena.strike(mirror, "bullet", from_the_front, player);
    arena.run(30);
    EXPECT_EQ(arena.health(mirror), 100);
    EXPECT_EQ(arena.health(player), 90);
    EXPECT_EQ(arena.log().launch.at(0).launch.owner.entity, mirror);
}

TEST(Piercing, AShotHurtsEachBodyOnceAndLeavesNoTrailForTheNext) {
    Scenario arena{shields};
    std::vector<EntityId> row;
    for (const float x : {2.0F, 4.0F, 6.0F, 8.0F})
        row.push_back(arena.add_enemy("dummy", {x, 0, 0}));
    for (const float left : {90.0F, 80.0F}) {
        arena.strike(row[0], "lance");
        arena.run(30);
        for (std::size_t i = 0; i < row.size(); ++i)
            EXPECT_EQ(arena.health(row[i]), i < 3 ? left : 100);
        EXPECT_TRUE(arena.world().projectiles.trails.empty());
    }
}

TEST(Hitscan, ItCrossesItsWholeRangeInOneTickAndGoesNoFurther) {
    for (const float away : {20.0F, 21.0F}) {
        Scenario arena{std::string{"agent.soldier.weapons = ['laser']\n"
                                   "weapon.laser.projectile = 'beam'\n"} +
                       std::string{shields}};
        const EntityId enemy = arena.add_enemy("dummy", {0, 0, away});
        fire_once(arena, arena.add_player({}));
        EXPECT_EQ(arena.health(enemy) < 100, away == 20);
        EXPECT_TRUE(arena.world().projectiles.live.empty());
    }
}

TEST(Grenades, TheBlastGoesOffOnAHitOnTheLevelOrAtTheEndOfItsLife) {
    for (const Vec3 towards : {Vec3{10, 1, 2}, Vec3{9, 0, 0}, Vec3{10, 1, 0}}) {
        Scenario arena{shields};
        const EntityId enemy = arena.add_enemy("dummy", {10, 0, 2});
        arena.launch("grenade", {0, 1, 0}, towards);
        arena.run(70);
        EXPECT_EQ(arena.cues(CueKind::explosion), 1);
        EXPECT_EQ(arena.health(enemy), 70);
    }
}

TEST(Cover, APropStopsShotsUntilTheyBreakIt) {
    Yard arena{shields};
    const EntityId enemy = arena.add_enemy("dummy", {});
    const EntityId crate = arena.add_prop("crate", {0, 0, 1.5F});
    EXPECT_EQ(harm_from(arena, enemy, "bullet", from_the_front), 0);
    EXPECT_EQ(harm_from(arena, enemy, "lance", from_the_front), 0);
    EXPECT_FALSE(arena.has(crate));
    EXPECT_EQ(harm_from(arena, enemy, "bullet", from_the_front), 10);
}

TEST(Catching, TheReturnedShotBelongsToTheCatcher) {
    Scenario arena{shields};
    const EntityId player = arena.add_player({});
    const EntityId thrower = arena.add_enemy("dummy", {0, 0, 10});
    arena.controls(player).buttons.use = true;
    arena.strike(player, "orb", {0, 0, 8}, thrower);
    arena.run_until([&] { return arena.cues(CueKind::caught) == 1; }, 60);
    EXPECT_TRUE(arena.world().projectiles.live.empty());

    arena.controls(player).buttons.use = false;
    arena.run(5);
    arena.controls(player).buttons.use = true;
    arena.run(100);
    EXPECT_EQ(arena.health(player), 100);
    EXPECT_EQ(arena.killer_of(thrower), player);
}

TEST(Catching, AutoplayThrowsBackWhatItHolds) {
    Scenario arena{shields};
    const EntityId player = arena.add_player({});
    arena.controls(player).buttons.use = true;
    arena.strike(player, "orb");
    arena.run(1);
    arena.command({CommandKind::autoplay, 0});
    arena.run(5);
    EXPECT_EQ(arena.cues(CueKind::thrown), 1);
}

TEST(Catching, OneWhoIsUsingAnObjectCatchesNothing) {
    Scenario arena{"usable.valve.hold = 5\n" + std::string{shields},
                   open_floor(),
                   {{.kind = "usable", .definition = "valve", .position = {0, 1, 1}}}};
    const EntityId player = arena.add_player({});
    arena.controls(player).buttons.use = true;
    arena.strike(player, "orb", {0, 0, 8});
    arena.run(70);
    EXPECT_EQ(arena.cues(CueKind::caught), 0);
    EXPECT_FALSE(arena.alive(player));
}

TEST(Catching, AShotThatIsNotCatchableHits) {
    Scenario arena{shields};
    const EntityId player = arena.add_player({});
    arena.controls(player).buttons.use = true;
    arena.strike(player, "stone", {0, 0, 8});
    arena.run(70);
    EXPECT_EQ(arena.health(player), 90);
}

}  // namespace
}  // namespace sortie::testing
