#include "field.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view drones = R"(
    agent.soldier.health.points = 1e4
    agent.drone = { body = { height = 0.8, step_height = 0 }, flying = { speed = 10, ramp = 0.5 }, brain.tree = "t.xml" }
    projectile.bomb.speed = 30
    pattern.stick = { steps = [{}], rounds = 4, rest = 0.2 }
    ability.run = { tell = 0.1, recovery = 1, cooldown = 60, projectile = "bomb", pattern = "stick" }
)";

TEST(Flying, ADashFollowsItsCurveAndStopsOnThePointWhetherLongOrShort) {
    // The ramp covers 2.5 m in half a second, so a shorter dash than 5 m turns at its midpoint.
    for (const auto& [metres, seconds, top_speed] :
         {std::tuple{20.0F, 2.5, 10.0}, {1.25F, 0.5, 5.0}}) {
        Field field{stage_with_tree(drones, "<AlwaysSuccess/>")};
        const EntityId drone = field.add_enemy("drone", {0, 2, 0});
        const Vec3 goal = field.position(drone) + Vec3{metres, 0, 0};
        field.edit().orders.insert(drone, {.place = goal, .within = 0});
        std::vector<float> speeds;
        field.run_until(
            [&] {
                if (field.body(drone).velocity.x > 1e-3F)
                    speeds.push_back(field.body(drone).velocity.x);
                return !field.log().order_result.empty();
            },
            200);
        EXPECT_LT(distance(field.position(drone), goal), 1e-5);
        EXPECT_EQ(field.body(drone).velocity.y, 0);
        EXPECT_NEAR(static_cast<double>(speeds.size()), seconds * 60, 1);
        EXPECT_NEAR(std::ranges::max(speeds), top_speed, 0.2);
        EXPECT_NEAR(speeds.at(9), 20 * 9.5 / 60, 0.1);
        EXPECT_NEAR(speeds.at(speeds.size() - 10), speeds.at(9), 0.05);
    }
}

TEST(Flying, ItGetsRoundAWallWithoutTouchingItAndKnowsWhenItCannot) {
    for (const float end : {10.0F, 40.0F}) {
        Field field{stage_with_tree(drones, "<AlwaysSuccess/>",
                                    floor_with_block({-0.5F, 0, -40}, {0.5F, 30, end}))};
        const EntityId drone = field.add_enemy("drone", {-5, 2, 0});
        field.edit().orders.insert(drone, {.place = {5, 4, 0}, .within = 0});
        field.run_until(
            [&] {
                EXPECT_FALSE(
                    field.stage().collision.deepest_contact({field.position(drone), 0.4F, 0.81F}));
                return !field.log().order_result.empty();
            },
            900);
        EXPECT_EQ(field.log().order_result.at(0).succeeded, end == 10);
        EXPECT_EQ(distance(field.position(drone), {5, 4, 0}) < 0.01, end == 10);
    }
}

TEST(Flying, ADashOfNoLengthOnACurveThatStartsFlatGoesNowhere) {
    std::string toml{drones};
    toml.replace(toml.find("ramp = 0.5"), 10, "curve = [0, 0, 1]");
    Field field{stage_with_tree(toml, "<MoveTo goal='3;-3;0'/>")};
    const EntityId drone = field.add_enemy("drone", {});
    field.run(300);
    EXPECT_LT(distance(field.position(drone), {3, 0, 0}), 1);
}

TEST(BombingRuns, WithAClearWayItFliesStraightPastFiringAndOtherwiseTheTreeMovesOn) {
    for (const bool clear : {true, false}) {
        Field field{
            stage_with_tree(drones, R"(<Sequence><SeesTarget/><Fallback>
                <BombingRun ability="run" overshoot="6"/><Sleep name="moved on" msec="9000"/></Fallback></Sequence>)",
                            clear ? open_floor() : floor_with_block({13, 0, -5}, {14, 9, 5}))};
        const EntityId player = field.add_player({10, 0, 0});
        const EntityId drone = field.add_enemy("drone", {0, 3, 0});
        const Vec3 start = field.position(drone);
        field.run_watching(160, [&] {
            ASSERT_LT(
                std::abs(field.position(drone).y - start.y) + std::abs(field.position(drone).z),
                1e-3);
        });
        EXPECT_NEAR(field.position(drone).x, clear ? 16 : 0, 1e-3);
        EXPECT_EQ(field.log().launch.size(), clear ? 4U : 0U);
        EXPECT_EQ(field.health(player) < 1e4, clear);
        EXPECT_EQ(field.log().tell.size(), clear ? 1U : 0U);
        EXPECT_TRUE(field.is_running(drone, "moved on"));
    }
}

}  // namespace
}  // namespace sortie::testing
