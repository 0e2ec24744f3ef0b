#include <fmt/core.h>

#include "range.hpp"
#include "sim/state/world_check.hpp"
#include "tests/support/errors.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

/// A caster whose weapon runs a top action with this body, at 0.1 m to the unit.
std::shared_ptr<const Stage> script_stage(std::string_view body, std::string_view more = "",
                                          Mesh mesh = open_floor()) {
    const std::string xml =
        fmt::format("<bulletml><action label='top'>{}</action></bulletml>", body);
    return stage_of(fmt::format(R"(
        agent.soldier.weapons = ["staff"]
        weapon.staff = {{ projectile = "spark", pattern = "spell", interval = 60 }}
        projectile.spark = {{ life = 5 }}
        projectile.slap = {{ damage = 0, effects.poise = 20 }}
        pattern.spell.bulletml = {{ file = "spell.xml", plane = "level", scale = 0.1 }}
        {})",
                                more),
                    std::move(mesh), {}, {{"spell.xml", to_bytes(as_bytes(xml))}});
}

constexpr std::string_view steady_fire =
    "<repeat><times>100</times><action><fire><bullet/></fire><wait>6</wait></action></repeat>";

/// It goes 3 m straight on, and then turns to the caster's left.
constexpr std::string_view dogleg = R"(
    <fire><direction type="absolute">180</direction><bullet><action>
        <wait>29</wait>
        <changeDirection><direction type="absolute">90</direction><term>1</term></changeDirection>
    </action></bullet></fire>)";

TEST(Scripts, TheFileIsLaidOnItsPlaneAtItsScaleAtAnyTickRate) {
    for (const int rate : {30, 60, 120}) {
        Scenario arena{script_stage(dogleg, fmt::format("match.tick_rate = {}", rate))};
        const EntityId ahead = arena.add_enemy("dummy", {0, 0, 6});
        const EntityId aside = arena.add_enemy("dummy", {6.4F, 0, 3});
        fire_once(arena, arena.add_player({}));
        const Ticks ticks = arena.run_until([&] { return arena.health(aside) < 100; }, 2 * rate);
        EXPECT_NEAR(static_cast<double>(ticks) / rate, 1.5, 0.05);
        EXPECT_NEAR(arena.log().hit.at(0).position.value().z, 3, 0.1);
        EXPECT_EQ(arena.health(ahead), 100);
    }
}

TEST(Scripts, AimFollowsTheTarget) {
    Scenario arena{script_stage(steady_fire)};
    const EntityId enemy = arena.add_enemy("dummy", {0, 0, 8});
    fire_once(arena, arena.add_player({}));
    arena.edit().bodies.at(enemy).position = {8, 0, 8};
    arena.run(12);
    ASSERT_EQ(arena.log().launch.size(), 3U);
    EXPECT_NEAR(arena.log().launch.front().launch.aim.yaw.degrees(), 0, 0.1);
    EXPECT_NEAR(arena.log().launch.back().launch.aim.yaw.degrees(), 45, 0.1);
}

TEST(Scripts, AWallStopsABulletThatIsStillSteered) {
    Mesh mesh = open_floor();
    add_block(mesh, {2, 0, -5}, {2.1F, 4, 5});
    Scenario arena{script_stage(dogleg, "", mesh)};
    fire_once(arena, arena.add_player({}));
    arena.run(120);
    ASSERT_EQ(arena.log().impact.size(), 1U);
    EXPECT_NEAR(arena.log().impact[0].position.x, 2, 1e-3);
    EXPECT_TRUE(arena.world().projectiles.scripts.empty());
    EXPECT_EQ(arena.world().projectiles.scripted, 0U);
}

TEST(Scripts, AnInterruptionStopsTheEmitterAndItsBulletsFlyOn) {
    Scenario arena{script_stage(steady_fire)};
    const EntityId player = arena.add_player({});
    fire_once(arena, player);
    arena.run(14);
    arena.strike(player, "slap", {-0.6F, 0, 0});
    arena.run(60);
    EXPECT_EQ(arena.log().launch.size(), 3U);
    EXPECT_EQ(arena.world().projectiles.live.size(), 3U);
}

TEST(Scripts, AFullPoolRefusesItsBullets) {
    Scenario arena{script_stage(steady_fire, "match.max_projectiles = 4")};
    fire_once(arena, arena.add_player({}));
    arena.run(59);
    EXPECT_EQ(arena.world().projectiles.live.size(), 4U);
    EXPECT_EQ(arena.world().projectiles.refused, 6);
}

TEST(Scripts, ATickRunsOneFrameWhateverAgeASaveClaims) {
    Scenario arena{script_stage(steady_fire)};
    fire_once(arena, arena.add_player({}));
    for (const Ticks age : {1 << 20, 1 << 29, (1 << 30) - 1}) {
        BulletmlRun run = arena.world().projectiles.scripts.at(0).run;
        const std::int32_t frame = run.swarm.frame;
        run.age = age;
        BulletmlTick result;
        run.run_tick(result, arena.stage().content, arena.stage().collision);
        EXPECT_EQ(run.swarm.frame, frame + 1) << age;
        EXPECT_TRUE(run.finished()) << age;
    }
}

TEST(Scripts, ASaveThatIsPastTheLimitOfBulletsIsRefused) {
    Scenario arena{script_stage(steady_fire)};
    fire_once(arena, arena.add_player({}));
    std::uint32_t& fired = arena.edit().projectiles.scripts.at(0).run.swarm.fired;
    fired = bulletml::max_bullets;
    EXPECT_NO_THROW(sortie::check_world(arena.world(), arena.stage()));
    ++fired;
    EXPECT_THAT(error_from([&] { sortie::check_world(arena.world(), arena.stage()); }),
                HasSubstr("projectiles.scripts"));
}

TEST(Scripts, ARunawayOrAMissingFileIsRefusedWithThePack) {
    EXPECT_THAT(error_from([] { script_stage("<actionRef label='top'/>"); }),
                HasSubstr("pattern 'spell': spell.xml: in frame 1, actions are nested"));
    EXPECT_THAT(error_from([] { stage_of("pattern.spell.bulletml.file = 'gone.xml'"); }),
                HasSubstr("no .xml file 'gone.xml'"));
}

}  // namespace
}  // namespace sortie::testing
