#include "shared/nav/nav_query.hpp"

#include <random>

#include <gtest/gtest.h>

#include "shared/bake/bake.hpp"
#include "shared/core/hash.hpp"
#include "tests/support/shapes.hpp"

namespace sortie::testing {
namespace {

struct Ground {
    explicit Ground(Mesh shape) : mesh(bake_mesh(std::move(shape), {}).level), query(mesh) {}

    NavPoint at(Vec3 position) const { return query.nearest(position).value(); }

    /// Follows corridors as an agent does, and gives how far it walked; -1 if it never arrived.
    float travel(NavPoint walker, const NavPoint& goal, float stride) {
        Corridor corridor = query.plan(walker, goal);
        float walked = 0;
        for (int step = 0; step < 5000; ++step) {
            if (length(flat(goal.position - walker.position)) < 0.02F) return walked;
            const bool at_cut = corridor.cut && corridor.polygons.size() == 1;
            if (at_cut || !query.follow(corridor, walker.polygon)) {
                corridor = query.plan(walker, goal);
            }
            const Vec3 corner = query.next_corner(corridor, walker.position);
            const Vec3 heading = limited(flat(corner - walker.position), stride);
            const NavPoint next = query.walk(walker, walker.position + heading);
            walked += distance(walker.position, next.position);
            walker = next;
        }
        return -1;
    }

    NavMesh mesh;
    NavQuery query;
};

/// A lane that doubles back on itself twenty times.
Mesh switchbacks() {
    Mesh mesh;
    add_floor(mesh, {0, 0, 0}, {84, 0, 12});
    for (int wall = 1; wall <= 20; ++wall) {
        const Vec3 foot{4.0F * static_cast<float>(wall), 0, wall % 2 == 0 ? 0.0F : 4.0F};
        add_block(mesh, foot, foot + Vec3{0.3F, 3, 8});
    }
    return mesh;
}

TEST(NavQuery, NearestLooksOnlyAsFarAsItsReach) {
    const Ground ground{square_floor(20)};
    EXPECT_NEAR(ground.at({10, 3.9F, 10}).position.y, 0, 0.01F);
    EXPECT_FALSE(ground.query.nearest({10, 4.1F, 10}));
    EXPECT_FALSE(ground.query.nearest({-3, 0, 10}));
    EXPECT_TRUE(ground.query.nearest({-3, 0, 10}, {5, 1, 5}));
}

TEST(NavQuery, PathsAreCompletePartialOrOffTheMesh) {
    Mesh mesh = square_floor(20);
    add_floor(mesh, {30, 0, 0}, {40, 0, 20});
    Ground ground{mesh};

    const Path across = ground.query.find_path({2, 0, 10}, {18, 0, 10});
    EXPECT_EQ(across.status, PathStatus::complete);
    EXPECT_NEAR(across.length(), 16, 0.01F);

    const Path to_the_gap = ground.query.find_path({2, 0, 10}, {35, 0, 10});
    EXPECT_EQ(to_the_gap.status, PathStatus::partial);
    EXPECT_NEAR(to_the_gap.points.back().x, 19.2F, 0.4F);

    EXPECT_EQ(ground.query.find_path({2, 0, 10}, {25, 0, 10}).status, PathStatus::off_mesh);
    EXPECT_TRUE(ground.query.plan(ground.at({2, 0, 10}), ground.at({35, 0, 10})).partial);
}

TEST(NavQuery, WalkerKeepsToARampEvenWhileSlidingAlongItsEdge) {
    Mesh ramp;
    add_floor(ramp, {0, 0, 0}, {60, 15, 8});
    const Ground ground{ramp};

    NavPoint walker = ground.at({2, 0.5F, 4});
    for (int step = 0; step < 500; ++step) {
        walker = ground.query.walk(walker, walker.position + Vec3{0.1F, 0, 0.1F});
        ASSERT_NEAR(walker.position.y, walker.position.x / 4, 0.35F) << walker.position.x;
    }
    EXPECT_NEAR(walker.position.x, 52, 0.5F);
    EXPECT_LT(walker.position.z, 7.5F);
}

TEST(NavQuery, WalkingOntoACornerOrSeamNeverJumps) {
    const Ground ground{pillared_hall({5000.1F, 0, 5000.7F})};
    for (const NavPolygon& polygon : ground.mesh.polygons()) {
        const std::vector<Vec3> corners = ground.mesh.corners(polygon.ref);
        for (std::size_t i = 0; i < corners.size(); ++i) {
            for (const float along : {0.0F, 0.5F}) {
                const Vec3 target = lerp(corners[i], corners[(i + 1) % corners.size()], along);
                const NavPoint end = ground.query.walk({polygon.ref, polygon.centre}, target);
                ASSERT_LT(distance(end.position, target), 0.01F);
                ASSERT_LT(distance(ground.query.walk(end, end.position).position, target), 0.01F);
            }
        }
    }
}

TEST(NavQuery, WalkersArriveByAboutTheShortestWayNearAndFarFromTheOrigin) {
    for (const Vec3 corner : {Vec3{}, Vec3{5000.1F, 0, -5000.7F}}) {
        Ground ground{pillared_hall(corner)};
        const auto polygons = ground.mesh.polygons();
        std::mt19937 random{1};
        float all_walked = 0;
        float all_planned = 0;
        for (int trip = 0; trip < 60; ++trip) {
            const NavPolygon& from = polygons[random() % polygons.size()];
            const NavPolygon& to = polygons[random() % polygons.size()];
            const float walked = ground.travel({from.ref, from.centre}, {to.ref, to.centre}, 0.1F);
            ASSERT_GE(walked, 0) << "trip " << trip;
            all_walked += walked;
            all_planned += ground.query.find_path(from.centre, to.centre).length();
        }
        // One trip may differ more: a search from half way can choose the other side of a pillar.
        EXPECT_NEAR(all_walked / all_planned, 1, 0.02F);
    }
}

TEST(NavQuery, WalkersPassThroughThePointWhereFourTilesMeet) {
    Ground ground{square_floor(160)};
    const auto polygons = ground.mesh.polygons();
    std::mt19937 random{1};
    for (int trip = 0; trip < 200; ++trip) {
        const NavPolygon& from = polygons[random() % polygons.size()];
        const NavPolygon& to = polygons[random() % polygons.size()];
        ASSERT_GE(ground.travel({from.ref, from.centre}, {to.ref, to.centre}, 0.5F), 0) << trip;
    }
}

TEST(NavQuery, NearestFindsAHilltopFarAboveItsPolygonsCorners) {
    Mesh hill = square_floor(18);
    hill.vertices.push_back({9, 6, 9});
    hill.triangles = {{0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}};
    const Ground ground{hill};

    const auto top = ground.query.nearest({9, 6, 9}, {0.5F, 1, 0.5F});
    ASSERT_TRUE(top);
    EXPECT_NEAR(top->position.y, 6, 0.7F);
}

TEST(NavQuery, LongRouteIsCutAndContinued) {
    Ground ground{switchbacks()};
    const NavPoint from = ground.at({2, 0, 6});
    const NavPoint to = ground.at({82, 0, 6});

    const Corridor corridor = ground.query.plan(from, to);
    EXPECT_TRUE(corridor.cut);
    EXPECT_FALSE(corridor.partial);
    EXPECT_NEAR(ground.travel(from, to, 0.2F),
                ground.query.find_path(from.position, to.position).length(), 3);
}

TEST(NavQuery, NextCornerIsNeverTheOneUnderfoot) {
    Ground ground{switchbacks()};
    const NavPoint from = ground.at({2, 0, 10});
    const Corridor corridor = ground.query.plan(from, ground.at({10, 0, 10}));

    const Vec3 first = ground.query.next_corner(corridor, from.position);
    ASSERT_NE(first, corridor.end);
    const Vec3 nearly_there = first + normalised(from.position - first) * 0.005F;
    EXPECT_GT(distance(ground.query.next_corner(corridor, nearly_there), first), 0.1F);
}

TEST(NavQuery, FollowDropsPassedPolygonsAndJoinsOnANeighbour) {
    Ground ground{switchbacks()};
    const Corridor whole = ground.query.plan(ground.at({2, 0, 6}), ground.at({82, 0, 6}));
    Corridor corridor = whole;

    ASSERT_TRUE(ground.query.follow(corridor, whole.polygons[3]));
    EXPECT_EQ(corridor.polygons.size(), whole.polygons.size() - 3);
    ASSERT_TRUE(ground.query.follow(corridor, whole.polygons[2]));
    EXPECT_EQ(corridor.polygons.front(), whole.polygons[2]);
    EXPECT_EQ(corridor.polygons.back(), whole.polygons.back());
    EXPECT_FALSE(ground.query.follow(corridor, ground.at({82, 0, 6}).polygon));
}

TEST(NavQuery, JoiningOnAFullCorridorCutsItsEnd) {
    Ground ground{switchbacks()};
    const NavPoint goal = ground.at({82, 0, 6});
    const Corridor earlier = ground.query.plan(ground.at({2, 0, 6}), goal);
    const NavPolygon& start = ground.mesh.polygon(earlier.polygons[5]);
    Corridor corridor = ground.query.plan({start.ref, start.centre}, goal);
    const PolyRef last_but_one = corridor.polygons[30];

    ASSERT_TRUE(ground.query.follow(corridor, earlier.polygons[4]));
    EXPECT_EQ(corridor.polygons.back(), last_but_one);
    EXPECT_EQ(corridor.end, ground.mesh.polygon(last_but_one).centre);
}

TEST(NavQuery, NoAnswerDependsOnAnEarlierQuestion) {
    Ground used{pillared_hall()};
    const NavPoint from = used.at({2, 0, 2});
    for (const NavPolygon& polygon : used.mesh.polygons()) {
        const NavPoint to{polygon.ref, polygon.centre};
        ASSERT_EQ(hash_of(used.query.plan(from, to)), hash_of(NavQuery{used.mesh}.plan(from, to)));
    }
}

TEST(NavQuery, NonsenseIsSafeToPass) {
    Ground ground{square_floor(20)};
    const NavPoint good = ground.at({10, 0, 10});
    const NavPoint unknown{0xdeadbeef, {10, 0, 10}};
    Corridor broken{.polygons = {good.polygon, unknown.polygon, 0}, .end = {1, 0, 1}};

    EXPECT_EQ(ground.query.walk(unknown, {11, 0, 10}).position, unknown.position);
    EXPECT_TRUE(ground.query.plan(unknown, good).polygons.empty());
    EXPECT_TRUE(ground.query.plan(good, unknown).partial);
    EXPECT_EQ(ground.query.next_corner(broken, good.position), broken.end);
    EXPECT_FALSE(ground.query.follow(broken, 12345));
    for (const float wild : {std::nanf(""), 1e30F}) {
        EXPECT_FALSE(ground.query.nearest({wild, 0, 0}));
        EXPECT_EQ(ground.query.walk(good, {wild, 0, 0}).position, good.position);
        EXPECT_TRUE(ground.query.plan(good, {good.polygon, {0, 0, wild}}).partial);
    }
}

TEST(NavMesh, IslandsAreLargestFirstAndJoinAcrossTiles) {
    Mesh mesh = square_floor(10, {-20, 0, 0});
    add_floor(mesh, {0, 0, 0}, {100, 0, 10});
    const Ground ground{mesh};

    ASSERT_EQ(ground.mesh.island_areas().size(), 2);
    EXPECT_NEAR(ground.mesh.island_areas()[0], 98.5F * 8.5F, 40);
    EXPECT_EQ(ground.mesh.island_of(ground.at({5, 0, 5}).polygon), 0);
    EXPECT_EQ(ground.mesh.island_of(ground.at({95, 0, 5}).polygon), 0);
    EXPECT_EQ(ground.mesh.island_of(ground.at({-15, 0, 5}).polygon), 1);
}

TEST(NavMesh, GroundInsideAClosedBoxComesLastHoweverLarge) {
    Mesh mesh = square_floor(30);
    add_block(mesh, {3, 0, 3}, {27, 4, 27});
    const Ground ground{mesh};

    ASSERT_EQ(ground.mesh.island_areas().size(), 3);
    EXPECT_EQ(ground.mesh.open_islands(), 2);
    EXPECT_EQ(ground.mesh.island_of(ground.at({15, 0, 15}).polygon), 2);
}

TEST(NavQuery, ADetourBeyondOneSearchIsWalkedToItsEndAndCostsMoreOfTheBudget) {
    Ground ground{long_detour()};
    const NavPoint goal = ground.at({5, 0, 2});
    HazardMap fires;
    fires.add({{-2, 0, 50}, 1});
    fires.build();
    for (const RouteOptions& options : {RouteOptions{}, RouteOptions{.hazards = &fires}}) {
        const Corridor corridor = ground.query.plan(ground.at({-2, 0, 2}), goal, options);
        EXPECT_FALSE(corridor.partial);
        EXPECT_EQ(ground.query.searches_in_last_plan(), 2);
    }
    for (const Vec3 start : {Vec3{-2, 0, 2}, Vec3{-98, 0, 1}, Vec3{-50, 0, 20}}) {
        const float shortest = ground.query.find_path(start, goal.position).length();
        EXPECT_NEAR(ground.travel(ground.at(start), goal, 0.2F), shortest, shortest / 5);
    }
    EXPECT_FALSE(ground.query.plan(ground.at({5, 0, 50}), goal).partial);
    EXPECT_EQ(ground.query.searches_in_last_plan(), 1);
}

TEST(NavQuery, ALongDetourThroughAShutDoorIsNoRoute) {
    const Marker door{
        .kind = "door", .name = "gap", .position = {0.25F, 0, 98}, .yaw = 90, .radius = 2};
    NavQuery query{NavMesh{bake_mesh(long_detour(), {}, {door}).level}};
    const NavPoint from = query.nearest({-2, 0, 2}).value();
    const NavPoint to = query.nearest({5, 0, 2}).value();
    EXPECT_FALSE(query.plan(from, to).partial);
    query.shut({{1}});
    EXPECT_TRUE(query.plan(from, to).partial);
}

}  // namespace
}  // namespace sortie::testing
