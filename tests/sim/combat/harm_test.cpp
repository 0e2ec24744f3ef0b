#include <gmock/gmock.h>

#include "shared/core/hash.hpp"
#include "tests/harness/scenario.hpp"

namespace sortie::testing {
namespace {

TEST(Armour, ItScalesByItsFormula) {
    Scenario arena{R"(
        armour = { base = 100, per_level = 50 }
        agent.knight = { health = { armour = 250, level = 3, flat_reduction = 5 }, senses.sight_range = 0 }
        projectile.lance = { damage = 60, effects.penetration = 50 }
    )"};
    const EntityId knight = arena.add_enemy("knight", {});
    arena.strike(knight, "lance");
    arena.run(2);
    EXPECT_FLOAT_EQ(arena.health(knight), 100 - (60 * 200.0F / (200 + 250 - 50) - 5));
}

TEST(Armour, DamageIsNeverZeroAndIsMonotonicInEachInput) {
    Random random{4};
    const auto any = [&] { return static_cast<float>(math::pow(10, random.between(-2, 9))); };
    for (int i = 0; i < 5000; ++i) {
        const float amount = any();
        const float penetration = any();
        HealthDef target;
        target.armour = any();
        target.level = 1 + static_cast<int>(random.below(100));
        target.flat_reduction = any();
        const float harm = after_armour(amount, penetration, target, {});
        const auto with = [&](auto HealthDef::* stat) {
            HealthDef changed = target;
            (changed.*stat).value *= 2;
            return after_armour(amount, penetration, changed, {});
        };
        ASSERT_GT(harm, 0);
        ASSERT_LE(harm, amount);
        ASSERT_GE(after_armour(2 * amount, penetration, target, {}), harm);
        ASSERT_GE(after_armour(amount, 2 * penetration, target, {}), harm);
        ASSERT_LE(with(&HealthDef::armour), harm);
        ASSERT_LE(with(&HealthDef::flat_reduction), harm);
        ASSERT_GE(with(&HealthDef::level), harm * (1 - 1e-6F));
    }
}

TEST(Knockback, APointBlowPushesAwayFromItsInstigatorByTheTargetsMassAndNeverThroughAWall) {
    Mesh mesh = open_floor();
    add_quad(mesh, {5, 0, -30}, {5, 9, -30}, {5, 9, 30}, {5, 0, 30});
    Scenario arena{R"(
        agent.ox = { body.mass = 400, senses.sight_range = 0 }
        projectile = { shove = { damage = 0, effects.knockback = 800 }, ram = { damage = 0, effects.knockback = 1e6 } }
    )",
                   mesh};
    const EntityId light = arena.add_enemy("dummy", {0, 0, -10});
    const EntityId heavy = arena.add_enemy("ox", {0, 0, 0});
    const EntityId player = arena.add_player({0, 0, 10});
    arena.strike(light, "shove", {0.6F, 0, 0.8F});
    arena.strike(heavy, "shove");
    arena.run(1);
    EXPECT_LT(distance(arena.body(light).velocity, {-6, 0, -8}), 0.1);
    EXPECT_LT(distance(arena.body(heavy).velocity, {2, 0, 0}), 0.1);

    arena.strike(heavy, "ram");
    arena.strike(player, "ram");
    arena.run(120);
    for (const EntityId id : {heavy, player}) {
        EXPECT_GT(arena.position(id).x, 3.9);
        EXPECT_LT(arena.position(id).x, 4.62);
    }
}

TEST(Poise, AHitInterruptsALightEnemyButNotAHeavyOneAndEnoughOfThemStun) {
    for (const bool light : {true, false}) {
        Scenario arena{R"(
            projectile.punch = { damage = 1, effects.poise = 20 }
            [agent]
            light = { body.speed = 0, melee.wind_up = 0.5, poise = { toughness = 10, stunned_at = 50, stun = 1 } }
            heavy = { body.speed = 0, melee.wind_up = 0.5, poise = { toughness = 30, stunned_at = 50 } }
        )"};
        const EntityId player = arena.add_player({});
        const EntityId enemy = arena.add_enemy(light ? "light" : "heavy", {0, 0, 1.2F});
        arena.run_until([&] { return arena.world().swings.at(enemy).age == 10; }, 60);
        arena.strike(enemy, "punch");
        arena.run(35);
        EXPECT_EQ(arena.health(player), light ? 100 : 70);
        EXPECT_FALSE(arena.has(enemy, StandardStatus::stunned));

        arena.strike(enemy, "punch");
        arena.strike(enemy, "punch");
        arena.run(1);
        EXPECT_EQ(arena.run_until([&] { return !arena.has(enemy, StandardStatus::stunned); }, 100),
                  light ? 60 : 0);
    }
}

constexpr std::string_view gunmen = R"(
    agent.soldier = { weapons = ["rifle"], melee.damage = 500 }
    agent.gunman = { weapons = ["rifle", "pistol"], equipment = ["kit"], senses.sight_range = 0, death = { grip = 1, drop_delay = 0.2, helmet = "helmet" } }
    loot.kit.choices = [{ item = "medkit" }]
    item = { medkit.health = 10, helmet = {} }
    attachment.glass.scope = {}
    weapon = { rifle = { projectile = "dart", interval = 0.1, attachments = ["glass"] }, pistol.projectile = "dart" }
    projectile = { dart.damage = 60, shell = { damage = 500, effects.knockback = 240 } }
)";

TEST(Death, AGunmanHoldsTheTriggerForASecondAlongTheGunAndThoseShotsCanHurt) {
    Scenario arena{gunmen};
    const EntityId gunman = arena.add_enemy("gunman", {});
    const EntityId player = arena.add_player({0, 0, 3});
    arena.edit().intents.at(gunman).aim.pitch = Angle::of(60);  // Its eyes are on the sky.
    arena.strike(gunman, "shell", {0, 0, 1});
    arena.run(1 + 60);
    std::vector<Shot> shots = arena.log().shot;
    std::erase_if(shots, [&](const Shot& shot) { return shot.owner.entity != gunman; });
    ASSERT_EQ(shots.size(), 10U);
    EXPECT_EQ(shots.back().aim.pitch, Angle{});
    EXPECT_NEAR(std::abs(shots.back().aim.yaw.degrees()), 37, 1);
    EXPECT_EQ(arena.killer_of(player), gunman);

    const auto dropped = [&](std::uint32_t serial) {
        return std::ranges::count(arena.log().drop, serial,
                                  [](const Pickup& drop) { return drop.gear.serial; });
    };
    EXPECT_EQ(dropped(1), 0);
    arena.run(1);
    EXPECT_EQ(dropped(1), 1);
}

TEST(Death, EquipmentDropsAfterADelayWithTheBodysMomentum) {
    Scenario arena{gunmen};
    const EntityId gunman = arena.add_enemy("gunman", {});
    arena.strike(gunman, "shell");
    arena.run(1);
    EXPECT_EQ(arena.run_until([&] { return !arena.world().pickups.empty(); }, 60), 12);
    ASSERT_EQ(arena.world().pickups.size(), 2U);  // The pistol and the medkit.
    for (const Pickup& pickup : arena.world().pickups.rows())
        EXPECT_NEAR(pickup.body.velocity.x, 3, 0.01);
    EXPECT_EQ(arena.cues(CueKind::helmet_lost), 0);
}

TEST(Death, AKillingHeadshotKnocksTheHelmetOffAndThroughAScopeCuesSlowMotion) {
    for (const bool scope : {false, true}) {
        Scenario arena{gunmen};
        const EntityId player = arena.add_player({});
        const EntityId gunman = arena.add_enemy("gunman", {0, 0, 8});
        arena.aim(player, arena.position(gunman) + up(1.65F));
        arena.controls(player).fire = true;
        arena.controls(player).buttons.scope = scope;
        arena.run_until([&] { return !arena.alive(gunman); }, 12);
        ASSERT_EQ(arena.world().pickups.size(), 1U);
        EXPECT_EQ(arena.stage().content.item.name(*arena.world().pickups.rows()[0].item), "helmet");
        EXPECT_EQ(arena.cues(CueKind::slow_motion), scope ? 1 : 0);
    }
}

TEST(Death, AMeleeKillCuesSlowMotionAndTheHashesAreTheSameWhetherTheMatchAllowsItOrNot) {
    const auto hash_with = [](const std::string& pace) {
        Scenario arena{std::string{gunmen} + "match.slow_motion = " + pace};
        arena.controls(arena.add_player({})).buttons.melee = true;
        arena.add_enemy("gunman", {0, 0, 1});
        arena.run(120);
        EXPECT_EQ(arena.cues(CueKind::slow_motion), 1);
        return hash_of(arena.world());
    };
    EXPECT_EQ(hash_with("0.25"), hash_with("1"));
}

}  // namespace
}  // namespace sortie::testing
