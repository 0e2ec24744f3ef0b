#include <gmock/gmock.h>

#include "shared/bake/bake.hpp"
#include "shared/nav/nav_graph.hpp"
#include "tests/harness/works.hpp"
#include "tests/support/errors.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view leapers = R"(
    match.return_after = 0
    agent.walker = { extends = "dummy", body.speed = 4 }
    agent.leaper = { extends = "walker", climb.leaps = true }
    agent.heavy = { extends = "leaper", body.jump_height = 0.2, climb = { obstacles = false, max_drop = 2 } }
    agent.hopper = { extends = "leaper", body = { speed = 7, jump_height = 2.5 }, climb.obstacles = false }
    agent.giant = { extends = "leaper", body = { radius = 1.5, height = 4.5 } }
)";

/// Gives whether it got there. It fails the test if the agent falls out of the level.
bool gets_there(Scenario& level, std::string_view agent, Vec3 from, Vec3 to, Ticks ticks = 600) {
    const EntityId id = level.add_enemy(agent, from);
    level.edit().orders.insert(id, {.place = to});
    level.run(ticks);
    EXPECT_TRUE(level.alive(id)) << agent << " fell";
    const bool there = level.alive(id) && distance(level.position(id), to) < 3.1F;
    return there;
}

TEST(Leaps, OnlyABodyThatCanMakeOneTakesIt) {
    struct Case {
        float gap;
        float height;
        std::vector<std::string_view> able;
    };
    for (const auto& [gap, height, able] :
         std::vector<Case>{{1.5F, 0, {"leaper", "hopper"}},
                           {4.5F, 0, {"hopper"}},
                           {1, 0.8F, {"leaper", "hopper"}},
                           {0, -1.6F, {"leaper", "heavy", "hopper"}},
                           {0, -5, {"leaper", "hopper"}},
                           {0, -8, {}},
                           {0, 1.8F, {"leaper", "hopper"}},
                           {0, 2.3F, {"hopper"}}}) {
        const auto stage = stage_of(leapers, two_floors(gap, height), {start_at({-12, 0, 0})});
        for (const std::string_view agent : {"walker", "leaper", "heavy", "hopper"}) {
            Scenario level{stage};
            EXPECT_EQ(gets_there(level, agent, {-8, 0, 3}, {gap + 8, height, -3}),
                      std::ranges::count(able, agent) == 1)
                << agent << " at a gap of " << gap << " and a height of " << height;
        }
    }
}

TEST(Leaps, AJumpFollowsGravity) {
    Scenario level{leapers, two_floors(1.5F), {start_at({-12, 0, 0})}};
    const EntityId id = level.add_enemy("leaper", {-4, 0, 0});
    level.edit().orders.insert(id, {.place = {8, 0, 0}});
    level.run_until([&] { return !level.body(id).grounded; }, 300);
    float peak = 0;
    const Ticks aloft = level.run_until(
        [&] {
            peak = std::max(peak, level.position(id).y);
            return level.body(id).grounded;
        },
        120);
    EXPECT_NEAR(peak, 1.1, 0.02);
    EXPECT_NEAR(aloft, 40, 2);
}

TEST(Leaps, ACrowdAndAGiantGetOver) {
    Scenario level{leapers, two_floors(1.5F), {start_at({-12, 0, 0})}};
    std::vector<EntityId> crowd;
    for (int i = 0; i < 20; ++i) {
        crowd.push_back(
            level.add_enemy(i == 0 ? "giant" : "leaper",
                            {-12 + static_cast<float>(i % 5), 0, static_cast<float>(i % 4)}));
        level.edit().orders.insert(crowd.back(), {.place = {12, 0, 0}});
    }
    level.run(900);
    for (const EntityId id : crowd) {
        ASSERT_TRUE(level.alive(id));
        EXPECT_GT(level.position(id).x, 2);
    }
}

TEST(Leaps, NoOneDropsIntoAPitThatLeadsNowhere) {
    Mesh mesh = two_floors(0, -4);
    add_block(mesh, {16, -5, -8}, {30, 0, 8});
    Scenario level{leapers, mesh, {start_at({-12, 0, 0})}};
    const EntityId id = level.add_enemy("leaper", {-8, 0, 0});
    level.edit().orders.insert(id, {.place = {24, 0, 0}});
    level.run(600);
    EXPECT_LT(level.position(id).x, 0);
}

TEST(Links, AMarkersIsTakenByAnyBodyThatCanMakeIt) {
    const Marker link{.kind = "link", .position = {-1, 0, 5}, .to = Vec3{2.5F, 0, 5}};
    const auto stage = stage_of(leapers, two_floors(1.5F), {start_at({-12, 0, 0}), link});
    Scenario level{stage};
    EXPECT_TRUE(gets_there(level, "walker", {-8, 0, -3}, {10, 0, -3}));
    EXPECT_TRUE(gets_there(level, "walker", {12, 0, 3}, {-10, 0, -3}));
    EXPECT_FALSE(gets_there(level, "heavy", {-8, 0, 3}, {10, 0, 3}));
}

TEST(Links, APadThrowsWhoeverIsRoutedOverIt) {
    Scenario level{leapers, two_floors(8, 4), {start_at({-12, 0, 0}), jump_pad()}};
    EXPECT_TRUE(gets_there(level, "walker", {-10, 0, 4}, {20, 4, 3}));
    EXPECT_EQ(level.cues(CueKind::launched), 1);
    EXPECT_FALSE(gets_there(level, "walker", {20, 4, -3}, {-10, 0, -4}));
}

TEST(Links, APadLandsAPlayerOnItsMarkWhateverTheyHold) {
    Scenario level{"", two_floors(8, 4), {start_at({-12, 0, 0}), jump_pad()}};
    const EntityId player = level.add_player({-7, 0, 0});
    level.controls(player).move = {1, 0, 0};
    level.run_until([&] { return level.position(player).y > 1; }, 120);
    level.controls(player).move = {0, 0, 1};
    level.run_until([&] { return level.body(player).grounded; }, 180);
    EXPECT_LT(distance(level.position(player), {12, 4, 0}), 0.25);
}

TEST(Links, EnemiesWaitForAMoverAndRideItBothWays) {
    for (const std::string drive : {"loop", "near", "use"}) {
        Scenario level{leapers, two_floors(4, 6), {start_at({-12, 0, 0}), lift(drive)}};
        EXPECT_TRUE(gets_there(level, "walker", {-10, 0, 5}, {14, 6, 5}, 1200)) << drive;
        EXPECT_TRUE(gets_there(level, "walker", {14, 6, -5}, {-10, 0, -5}, 1200)) << drive;
    }
    Scenario level{leapers, two_floors(14), {start_at({-12, 0, 0}), ferry()}};
    std::vector<EntityId> crowd;
    for (int i = 0; i < 8; ++i) {
        crowd.push_back(level.add_enemy("walker", {-12 + static_cast<float>(i), 0, 3}));
        level.edit().orders.insert(crowd.back(), {.place = {26, 0, 0}});
    }
    level.run(2400);
    for (const EntityId id : crowd) {
        ASSERT_TRUE(level.alive(id));
        EXPECT_GT(level.position(id).x, 14);
    }
}

TEST(Links, OneWhoFindsItselfOnAMoverGetsOffTowardsItsGoal) {
    Scenario level{leapers, two_floors(14), {start_at({-12, 0, 0}), ferry()}};
    level.run(190);
    EXPECT_TRUE(gets_there(level, "walker", {7, 0.1F, 0}, {-10, 0, 0}, 900));
}

TEST(Links, ABadOneIsRefusedWithItsCause) {
    const auto fault = [](const Marker& marker) {
        Mesh mesh = two_floors(2);
        add_block(mesh, {4, 0, 2}, {4.5F, 9, 8});
        return error_from([&] { bake_mesh(mesh, {}, {marker}); });
    };
    using ::testing::HasSubstr;
    EXPECT_THAT(fault({.kind = "link", .position = {-1, 0, 0}, .to = Vec3{-1, 0, 14}}),
                HasSubstr("this link lands nowhere"));
    EXPECT_THAT(fault({.kind = "link", .position = {-1, 0, 5}, .to = Vec3{7, 0, 5}}),
                HasSubstr("in the way"));
    EXPECT_THAT(fault({.kind = "jump_pad", .position = {-5, 0, 5}, .to = Vec3{9, 0, 5}}),
                HasSubstr("its arc is blocked"));
    EXPECT_THAT(fault({.kind = "link"}), HasSubstr("needs a 'to'"));
    EXPECT_THAT(fault({.kind = "mover", .name = "a", .to = Vec3{0, 3, 0}}),
                HasSubstr("has no mesh"));
    EXPECT_THAT(fault(lift("loup")), HasSubstr("did you mean 'loop'"));
}

TEST(Links, TheyAreTheSameOnAnyThreadsAndInALevelThatWasBakedWithoutThem) {
    const NavNeeds needs{{{1.5F, 4.5F}}, true};
    const Mesh mesh = floor_with_pit(12, 1.5F);
    const Bytes baked = encode_level(bake_mesh(mesh, {.threads = 1, .needs = needs}).level);
    EXPECT_EQ(encode_level(bake_mesh(mesh, {.threads = 3, .needs = needs}).level), baked);

    BakedLevel plain = decode_level(encode_level(bake_mesh(mesh, {}).level));
    EXPECT_TRUE(plain.links.empty());
    std::vector<std::string> warnings;
    meet_needs(plain, {.needs = needs}, warnings);
    EXPECT_EQ(encode_level(plain), baked);
    EXPECT_EQ(encode_level(decode_level(baked)), baked);
    EXPECT_GT(NavMesh{plain}.larger().front().graph().found_links, 0U);
}

TEST(Giants, OneGoesRoundByTheWideDoorwayOrStaysOnItsSide) {
    for (const bool has_way_round : {true, false}) {
        Mesh mesh = open_floor();
        add_block(mesh, {-0.5F, 0, -30}, {0.5F, 6, -1});
        add_block(mesh, {-0.5F, 0, 1}, {0.5F, 6, has_way_round ? 14.0F : 30.0F});
        Scenario level{leapers, mesh, {start_at({-12, 0, 0})}};
        const EntityId giant = level.add_enemy("giant", {1.2F, 0, 4});
        EXPECT_GT(level.position(giant).x, 1.8);
        level.edit().orders.insert(giant, {.place = {-8, 0, 0}});
        for (int look = 0; look < 90; ++look) {
            level.run(10);
            const Vec3 feet = level.position(giant);
            ASSERT_LT(level.stage()
                          .collision.deepest_contact({feet + up(0.6F), 1.5F, 3.9F})
                          .value_or(Contact{})
                          .depth,
                      0.3);
        }
        EXPECT_EQ(level.position(giant).x < -5, has_way_round);
        EXPECT_TRUE(gets_there(level, "walker", {8, 0, -6}, {-8, 0, -9}, 400));
    }
}

TEST(Giants, EverySizeFitsSomeNavmeshHoweverManyThereAre) {
    NavNeeds needs;
    for (int i = 0; i < 30; ++i)
        needs.bodies.push_back(
            {0.2F + 0.16F * static_cast<float>(i), 1 + static_cast<float>(i * 7 % 19)});
    const NavMesh nav{bake_mesh(square_floor(16), {.needs = needs}).level};
    EXPECT_EQ(nav.larger().size(), max_larger_navmeshes);
    for (const BodySize body : needs.bodies) EXPECT_TRUE(nav.for_body(body).settings().fits(body));
}

}  // namespace
}  // namespace sortie::testing
