#include "field.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view platoon = R"(
    agent.soldier.health.points = 1e6
    projectile = { killer.damage = 1e6, stunner = { damage = 0, effects.poise = 100 } }
    agent.leader = { body.speed = 0, senses.sight_range = 15, brain.squad = { most = 3, range = 12, radius = 2, radius_each = 1 } }
    agent.private = { senses.sight_range = 0, brain.follows = true }
    agent.walker = { weapons = ["gun"], senses.sight_range = 12 }
    agent.turret.body.speed = 0
    weapon.gun.projectile = "stunner"
)";

EntityId leader_of(const Field& field, EntityId soldier) {
    return field.world().followers.at(soldier).leader;
}

void expect_places(const Field& field, EntityId leader, std::vector<double> bearings,
                   float radius) {
    const auto& soldiers = field.world().squads.at(leader).soldiers;
    ASSERT_EQ(soldiers.size(), bearings.size());
    for (std::size_t i = 0; i < bearings.size(); ++i) {
        const Vec3 place =
            field.position(leader) + Aim{Angle::of(bearings[i]), {}}.direction() * radius;
        EXPECT_LT(distance(field.position(soldiers[i]), place), 0.1) << i;
    }
}

TEST(Squads, SoldiersTakeEvenPlacesOnASemicircleThatFacesTheWayOrTheTarget) {
    Field field{platoon};
    const EntityId leader = field.add_enemy("leader", {});
    const EntityId first = field.add_enemy("private", {-5, 0, -5});
    for (const float x : {0.0F, 5.0F}) field.add_enemy("private", {x, 0, -5});
    field.run(300);
    expect_places(field, leader, {-60, 0, 60}, 5);

    field.add_player({12, 0, 0});
    field.run(300);
    expect_places(field, leader, {30, 90, 150}, 5);

    field.strike(first, "killer");
    field.run(300);
    expect_places(field, leader, {45, 135}, 4);
}

TEST(Squads, OnlyTheLeaderlessInRangeAndInSightAreRecruitedAndADeadLeaderFreesThem) {
    Field field{platoon, floor_with_block({-4, 0, -3}, {-3, 4, 3})};
    const EntityId leader = field.add_enemy("leader", {});
    const EntityId near = field.add_enemy("private", {5, 0, 0});
    const EntityId hidden = field.add_enemy("private", {-6, 0, 0});
    const EntityId far_off = field.add_enemy("private", {0, 0, -14});
    field.run(120);
    const EntityId rival = field.add_enemy("leader", {6, 0, 9});
    field.run(60);
    EXPECT_EQ(leader_of(field, near), leader);
    EXPECT_NE(leader_of(field, hidden), leader);
    EXPECT_FALSE(leader_of(field, far_off));

    field.strike(leader, "killer");
    field.run(30);
    EXPECT_EQ(leader_of(field, near), rival);
}

const std::vector<Marker> beat{{.kind = "patrol", .name = "beat", .position = {0, 0, 0}},
                               {.kind = "waypoint", .group = "beat", .position = {6, 0, 0}},
                               {.kind = "waypoint", .group = "beat", .position = {6, 0, 6}}};

TEST(Patrols, OneStartsInAnyTickAndASlowWalkerGoesTheWholeWay) {
    Field field{stage_with_tree(
        "agent.a.brain.tree = 't.xml'",
        "<Fallback><Patrol speed='0.15' pause_msec='9000'/><Sleep msec='60000'/></Fallback>",
        open_floor(), "", beat)};
    const EntityId walker = field.add_enemy("a", {-4, 0, 0});
    field.run(360);
    EXPECT_LT(length(flat(field.position(walker))), 0.75);
}

TEST(Orders, OneOutranksPatrolWhichThenResumes) {
    Field field{platoon, open_floor(), beat};
    const EntityId walker = field.add_enemy("walker", {});
    const auto reaches = [&](Vec3 place) {
        field.run_until([&] { return distance(field.position(walker), place) < 1; }, 900);
    };
    reaches({6, 0, 0});
    field.edit().orders.insert(walker, {{-15, 0, 0}});
    reaches({-15, 0, 0});
    field.run(2);
    ASSERT_EQ(field.log().order_result.size(), 1U);
    EXPECT_TRUE(field.log().order_result[0].succeeded);
    reaches({6, 0, 6});
    reaches({0, 0, 0});
}

TEST(Orders, OneOutranksCombatButNotAStunAndFollowsAMovingAgent) {
    Field field{platoon};
    const EntityId runner = field.add_player({0, 0, 8});
    const EntityId walker = field.add_enemy("walker", {});
    field.controls(runner).move = {0.5F, 0, 0};
    field.strike(walker, "stunner");
    field.run(1);
    field.edit().orders.insert(walker, {.quarry = runner, .within = 1.5F});
    field.run(110);
    EXPECT_LT(length(flat(field.position(walker))), 0.01);
    field.run_until([&] { return !field.log().order_result.empty(); }, 400);
    EXPECT_TRUE(field.log().order_result[0].succeeded);
    EXPECT_GT(field.position(walker).x, 6);
    EXPECT_LE(field.log().shot.size(), 1U);
    field.run(60);
    EXPECT_GT(field.log().shot.size(), 1U);
}

TEST(Orders, AnUnreachableGoalOrAStationaryAgentFails) {
    for (const auto& [type, goal] : {std::pair{"walker", Vec3{20, 0, 0}},
                                     {"walker", Vec3{0, 50, 0}},
                                     {"turret", Vec3{5, 0, 0}}}) {
        Field field{platoon, floor_with_block({10, 0, -30}, {11, 4, 30})};
        const EntityId agent = field.add_enemy(type, {});
        field.edit().orders.insert(agent, {goal});
        field.run_until([&] { return !field.log().order_result.empty(); }, 300);
        EXPECT_FALSE(field.log().order_result.at(0).succeeded) << type;
        EXPECT_TRUE(field.world().orders.empty());
    }
}

}  // namespace
}  // namespace sortie::testing
