#include <gtest/gtest.h>

#include "yard.hpp"

namespace sortie::testing {
namespace {

Vec3 eye_in_yard(const Yard& yard, EntityId agent) {
    return yard.stage().content.agent[yard.who(agent).def].body.eye(yard.position(agent));
}

EntityId reach_for(Yard& yard, EntityId agent, EntityId prop) {
    const Vec3 eye = eye_in_yard(yard, agent);
    return pick_up_prop(yard.edit().props, yard.who(agent), eye,
                        Aim::along(yard.prop(prop).position - eye), 2.5F, yard.stage());
}

TEST(Carrying, APropMustBeCarriableFreeInReachAndInSight) {
    Mesh mesh = open_floor();
    add_block(mesh, {-1, 0, -3}, {-0.9F, 3, 3});
    Yard yard{yard_props, mesh};
    const EntityId player = yard.add_player({});
    const EntityId rival = yard.add_player({2, 0, 0});
    const EntityId can = yard.add_prop("can", {1, 0, 0});
    EXPECT_FALSE(reach_for(yard, player, yard.add_prop("drum", {0, 0, 1})));
    EXPECT_FALSE(reach_for(yard, player, yard.add_prop("can", {0, 0, -4})));
    EXPECT_FALSE(reach_for(yard, player, yard.add_prop("can", {-1.5F, 0, 0})));
    EXPECT_EQ(reach_for(yard, player, can), can);
    EXPECT_FALSE(reach_for(yard, rival, can));
    EXPECT_FALSE(reach_for(yard, player, yard.add_prop("can", {0, 0, -1})));  // Hands are full.
}

TEST(Carrying, APropStaysInFrontOfItsCarrierAndFallsWhenTheyAreGone) {
    Yard yard{yard_props};
    const EntityId player = yard.add_player({});
    const EntityId can = yard.add_prop("can", {1, 0, 0});
    reach_for(yard, player, can);
    yard.controls(player).yaw = -90;
    yard.controls(player).move = {0, 0, 1};
    yard.run(60);
    EXPECT_LT(distance(yard.prop(can).position, eye_in_yard(yard, player) + Vec3{-0.86F, 0, 0}),
              0.02F);
    EXPECT_EQ(yard.health(player), 100);

    yard.command({CommandKind::leave, 0});
    yard.run_until_asleep();
    EXPECT_FALSE(yard.prop(can).carrier);
    EXPECT_NEAR(yard.bounds(can).min.y, 0, 0.01F);
}

TEST(Carrying, APropIsHeldBeforeTheEyesOfOneWhoCrouches) {
    Yard yard{yard_props};
    const EntityId player = yard.add_player({});
    const EntityId can = yard.add_prop("can", {1, 0, 0});
    reach_for(yard, player, can);
    yard.controls(player).buttons.crouch = true;
    yard.run(60);
    EXPECT_NEAR(yard.prop(can).position.y, 1.8 * 0.75 * 0.85, 0.02);
}

TEST(Carrying, APropCannotBeHeldOrThrownThroughAWall) {
    Mesh mesh = open_floor();
    add_quad(mesh, {-30, 0, 2}, {-30, 9, 2}, {30, 9, 2}, {30, 0, 2});
    Yard yard{yard_props, mesh};
    const EntityId player = yard.add_player({});
    const EntityId can = yard.add_prop("can", {1, 0, 0});
    reach_for(yard, player, can);
    yard.controls(player).move = {0, 0, 1};
    yard.run(60);
    EXPECT_NEAR(yard.bounds(can).max.z, 2, 0.01F);
    throw_prop(yard.edit_prop(can), yard.who(player), {0, 0, 30});
    yard.run(60);
    EXPECT_LT(yard.prop(can).position.z, 2);
    EXPECT_EQ(yard.health(player), 100);
}

TEST(Carrying, AThrownPropHurtsOnceByItsSpeedAndIsTheThrowersDoing) {
    for (const auto& [speed, harm] : {std::pair{15.0F, 30.0F}, std::pair{5.0F, 0.0F}}) {
        Yard yard{yard_props};
        const EntityId player = yard.add_player({});
        const EntityId enemy = yard.add_enemy("dummy", {0, 0, 0.86F + speed / 4});
        const EntityId can = yard.add_prop("can", {1, 0, 0});
        reach_for(yard, player, can);
        yard.run(20);
        throw_prop(yard.edit_prop(can), yard.who(player), {0, 0, speed});
        yard.run(60);
        EXPECT_NEAR(yard.health(enemy), 100 - harm, 1);
        ASSERT_EQ(yard.log().damage.size(), harm > 0 ? 1U : 0U);
        for (const Damage& damage : yard.log().damage) {
            EXPECT_EQ(damage.source.entity, player);
            EXPECT_GT(damage.point.z, damage.origin.z);
        }
    }
}

TEST(Nudging, AWalkerPushesAPropAsideAndIsNotSlowed) {
    Yard yard{yard_props};
    const EntityId walker = yard.add_player({});
    const EntityId unhindered = yard.add_player({0, 0, 10});
    const EntityId drum = yard.add_prop("drum", {2, 0, 0.2F});
    for (const EntityId player : {walker, unhindered}) yard.controls(player).move = {1, 0, 0};
    yard.run(90);
    EXPECT_EQ(yard.position(walker).x, yard.position(unhindered).x);
    EXPECT_GT(yard.prop(drum).position.x, 2.1F);
    EXPECT_GT(yard.prop(drum).position.z, 0.25F);
}

TEST(Nudging, SomeoneStandingInAPropLetsItSleep) {
    Yard yard{yard_props};
    yard.add_player({});
    const EntityId drum = yard.add_prop("drum", {0.3F, 0, 0});
    yard.run(10);
    EXPECT_TRUE(yard.prop(drum).asleep);
}

TEST(PropMarkers, OneOnTheFloorSleepsAndOneInTheAirFalls) {
    Yard yard{std::string{yard_props} + "furnish.prop = 'drum'",
              open_floor(),
              {{.kind = "prop", .yaw = 90},
               {.kind = "prop", .definition = "cube", .position = {3, 2, 0}}}};
    const EntityId standing = yard.world().props.ids()[0];
    const EntityId falling = yard.world().props.ids()[1];
    EXPECT_TRUE(yard.prop(standing).asleep);
    EXPECT_NEAR(yard.prop(standing).orientation.to_world({0, 0, 1}).x, 1, 1e-5F);
    yard.run_until_asleep();
    EXPECT_NEAR(yard.prop(falling).position.y, 0.4F, 0.01F);
}

TEST(PropMarkers, OneThatNamesNothingIsLeftEmptyByAPackWithNoDefault) {
    const Yard yard{"", open_floor(), {{.kind = "prop"}}};
    EXPECT_TRUE(yard.world().props.empty());
}

TEST(PropMarkers, AnUnmarkedLevelGetsAFewNearEachEncounter) {
    const Yard yard{std::string{yard_props} + R"(
        encounter.fight.tickets = [{ agent = "straw", count = 1 }]
        furnish = { encounters = ["fight", "fight"], prop = "barrel" })"};
    EXPECT_GE(yard.world().props.size(), 4U);
    for (const auto& [id, prop] : yard.world().props) {
        EXPECT_TRUE(prop.asleep);
        const Vec3 place = prop.position;
        EXPECT_TRUE(std::ranges::any_of(yard.world().encounters.rows(), [&](const auto& encounter) {
            return distance(encounter.position, place) < 11;
        }));
    }
}

}  // namespace
}  // namespace sortie::testing
