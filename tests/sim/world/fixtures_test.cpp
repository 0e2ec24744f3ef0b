#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/harness/works.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view fittings = R"(
    match.return_after = 0
    agent.walker = { extends = "dummy", body.speed = 4 }
    projectile.slug = { speed = 80, damage = 60 }
    projectile.rocket = { speed = 80, damage = 0, blast = "bang" }
    projectile.grenade = { speed = 1, gravity = 20, radius = 0.1, bounce = {}, fuse = 30 }
    blast.bang = { radius = 4, damage = 900 }
    prop.crate = {}
    item.medkit.health = 10
)";

const Mover& only_mover(const Scenario& level) {
    return level.world().movers.rows().front();
}

TEST(Movers, OneCarriesPlayersPropsPickupsAndGrenades) {
    for (const Marker& mover : {lift(), ferry()}) {
        Scenario level{fittings,
                       two_floors(14),
                       {start_at({-12, 0, 0}), mover, named("prop", "", {3, 0, 1}, "crate"),
                        named("pickup", "", {3, 0, -1}, "medkit")}};
        const EntityId player = level.add_player({1, 0, 1});
        level.launch("grenade", {1, 0.5F, -1}, {1, 0, -1});
        level.run(89);
        const auto places = [&] {
            const World& world = level.world();
            return std::array{level.position(player), world.props.rows().front().position,
                              world.pickups.rows().front().body.position,
                              world.projectiles.bounces.at(0).position};
        };
        const auto before = places();
        level.run(60);
        level.controls(player).jump = true;
        level.run(1);
        level.controls(player).jump = false;
        level.run_until([&] { return only_mover(level).position == mover.to; }, 300);
        for (std::size_t i = 0; i < before.size(); ++i)
            EXPECT_LT(
                distance(places()[i] - before[i], only_mover(level).position - mover.position),
                0.05)
                << mover.name << i;
    }
}

TEST(Movers, OneTurnsBackFromWhoeverIsInItsWayAndThenTriesAgain) {
    Marker press = lift();
    press.position = {0, 4, 0};
    press.to = {0, 0, 0};
    Scenario level{fittings, open_floor(), {start_at({-12, 0, 0}), press}};
    const EntityId player = level.add_player({0, 0, 0});
    float lowest = 4;
    for (int tick = 0; tick < 600; tick += 2) {
        level.run(2);
        lowest = std::min(lowest, only_mover(level).position.y);
    }
    EXPECT_NEAR(lowest, 1.8, 0.08);
    EXPECT_EQ(level.position(player), Vec3{});

    level.controls(player).move = {1, 0, 0};
    level.run_until([&] { return only_mover(level).position.y == 0; }, 600);
}

TEST(Movers, OneTurnsBackRatherThanPressItsRiderAgainstACeiling) {
    Mesh mesh = two_floors(4, 6);
    add_floor(mesh, {0, 5, -3}, {4, 5, 3});
    Scenario level{fittings, mesh, {start_at({-12, 0, 0}), lift()}};
    const EntityId player = level.add_player({2, 0, 0});
    float highest = 0;
    for (int tick = 0; tick < 300; tick += 2) {
        level.run(2);
        highest = std::max(highest, level.position(player).y);
    }
    EXPECT_NEAR(highest, 5 - 1.8, 0.1);
    EXPECT_EQ(level.position(player).y, only_mover(level).position.y + 0.3F);
}

TEST(Movers, AUseCallsOneAndAScriptSendsIt) {
    Scenario called{fittings, two_floors(4, 6), {start_at({-12, 0, 0}), lift("use")}};
    const EntityId player = called.add_player({5, 6, 0});
    called.run(200);
    EXPECT_FALSE(only_mover(called).at_end);
    press_use(called, player);
    called.run(280);
    EXPECT_FLOAT_EQ(only_mover(called).position.y, 5.7F);

    Scenario sent{scripted_stage(
        R"(
        script.up = { level = "one", on.trigger = "deck", actions = [{ send = "lift" }] }
        script.down = { level = "one", on.trigger = "top", actions = [{ recall = "lift" }] }
    )",
        two_floors(4, 6),
        {start_at({-12, 0, 0}),
         lift("script"),
         {.kind = "trigger", .name = "deck", .position = {2, 0, 0}, .size = {1, 2, 1}},
         {.kind = "trigger", .name = "top", .position = {2, 6.2F, 0}, .size = {9, 2, 1}}})};
    const EntityId rider = sent.add_player({2, 0, 0.7F});
    sent.run(200);
    EXPECT_FALSE(only_mover(sent).at_end);
    sent.controls(rider).move = {0, 0, -0.3F};
    sent.run(25);
    sent.controls(rider).move = {};
    sent.run_until([&] { return sent.position(rider).y > 5.9F; }, 200);
    sent.run(200);
    EXPECT_NEAR(sent.position(rider).y, 0, 1e-3);
}

Marker sliding_door(const std::string& drive) {
    Marker door = door_at("near", 0);
    door.to = {0, 0, -4};
    door.speed = 4;
    door.drive = drive;
    return door;
}

TEST(SlidingDoors, OneOpensForWhoeverComesOrUsesItAndShutsBehindThem) {
    for (const std::string drive : {"near", "use"}) {
        Scenario house{fittings, two_rooms(), {start_at({-12, 0, 0}), sliding_door(drive)}};
        const auto is_shut = [&] { return house.stage().collision.blocked({-3, 1, 0}, {3, 1, 0}); };
        EXPECT_TRUE(is_shut());
        const EntityId walker = house.add_enemy("walker", {-6, 0, 0});
        house.edit().orders.insert(walker, {.place = {8, 0, 0}});
        house.run_until([&] { return house.position(walker).x > 0; }, 200);
        EXPECT_LT(std::abs(house.position(walker).z), 2);
        house.run(300);
        EXPECT_TRUE(is_shut());

        const EntityId player = house.add_player({-2, 0, 0});
        house.controls(player).move = {1, 0, 0};
        house.run(120);
        EXPECT_EQ(house.position(player).x > 1, drive == "near");
    }
}

Marker wall_in_doorway() {
    return {.kind = "wall",
            .name = "boards",
            .position = {0, 0, 0},
            .size = {0.4F, 6, 4},
            .health = 100};
}

TEST(Walls, OneBlocksSightShotsAndPathsUntilItIsShotDown) {
    Scenario house{fittings, two_rooms(), {start_at({-12, 0, 0}), wall_in_doorway()}};
    const EntityId beyond = house.add_enemy("dummy", {3, 0, 1});
    const auto walk_over = [&] {
        const EntityId walker = house.add_enemy("walker", {-5, 0, -1});
        house.edit().orders.insert(walker, {.place = {7, 0, -1}});
        return house.run_until([&] { return house.position(walker).x > 5; }, 900);
    };
    const auto shoot = [&] {
        house.launch("slug", {-5, 1, 1}, {3, 1, 1});
        house.run(10);
    };
    shoot();
    EXPECT_EQ(house.world().walls.rows().front().health, 40);
    EXPECT_TRUE(house.stage().collision.blocked({-3, 1, 0}, {3, 1, 0}));
    EXPECT_GT(walk_over(), 500);

    shoot();
    EXPECT_EQ(house.cues(CueKind::wall_broken), 1);
    EXPECT_EQ(house.health(beyond), 100);
    EXPECT_FALSE(house.stage().collision.blocked({-3, 1, 0}, {3, 1, 0}));
    EXPECT_LT(walk_over(), 200);
    shoot();
    EXPECT_EQ(house.health(beyond), 40);
}

TEST(Walls, ABlastBreaksOneThatItReachesButSparesWhoeverIsBehindIt) {
    Scenario house{fittings, two_rooms(), {start_at({-12, 0, 0}), wall_in_doorway()}};
    const EntityId beyond = house.add_enemy("dummy", {1.5F, 0, 0});
    house.launch("rocket", {-2, 2, 0}, {-1, 0, 0});
    house.run(10);
    EXPECT_TRUE(house.world().walls.empty());
    EXPECT_EQ(house.health(beyond), 100);
}

TEST(Walls, ARestartBringsBackThoseThatStoodAtTheCheckpoint) {
    Marker other = wall_in_doorway();
    other.name = "other";
    other.position.z = 20;
    Scenario house{scripted_stage(std::string{fittings} + R"(
        script.keep = { level = "one", on.trigger = "mat", actions = [{ send = "lift" }, { checkpoint = "here" }] }
    )",
                                  two_rooms(),
                                  {start_at({-12, 0, 0}),
                                   wall_in_doorway(),
                                   other,
                                   named("trigger", "mat", {-20, 0, 0}),
                                   named("checkpoint", "here", {-20, 0, 0}),
                                   {.kind = "mover",
                                    .name = "lift",
                                    .position = {20, 0, 0},
                                    .size = {2, 1, 2},
                                    .to = Vec3{20, 3, 0},
                                    .drive = "script"}})};
    house.launch("rocket", {-2, 2, 0}, {0, 2, 0});
    house.run(10);
    house.add_player({-20, 0, 0});
    house.run(10);
    house.launch("rocket", {-2, 2, 20}, {0, 2, 20});
    house.run(10);
    ASSERT_TRUE(house.world().walls.empty());

    Match restarted{house.match().stage(), house.world()};
    restarted.restart();
    const Collision& level = restarted.stage()->collision;
    EXPECT_FALSE(level.blocked({-3, 1, 0}, {3, 1, 0}));
    EXPECT_TRUE(level.blocked({-3, 1, 20}, {3, 1, 20}));
    EXPECT_TRUE(level.blocked({17, 3.5F, 0}, {23, 3.5F, 0}));
}

TEST(ManyDoors, EachOfAThousandOpensOnlyItsOwnWay) {
    // These are forty corridors side by side, each with twenty-five doors.
    Mesh mesh;
    add_floor(mesh, {0, 0, 0}, {104, 0, 120});
    std::vector<Marker> markers{start_at({1.5F, 0, 1.5F})};
    const auto door_number = [](int row, int column) {
        return static_cast<FixtureId>(25 * row + column);
    };
    const auto door_foot = [](int row, int column) {
        return Vec3{4 * static_cast<float>(column + 1), 0, 3 * static_cast<float>(row) + 1.6F};
    };
    for (int row = 0; row < 40; ++row) {
        const float z = 3 * static_cast<float>(row);
        add_block(mesh, {0, 0, z}, {104, 3, z + 0.2F});
        for (int column = 0; column < 25; ++column)
            markers.push_back({.kind = "door",
                               .name = fmt::format("d{}", door_number(row, column)),
                               .position = door_foot(row, column),
                               .yaw = 90});
    }
    const auto stage = stage_of("", mesh, markers);
    NavQuery nav{stage->nav};
    const NavQuery untouched{stage->nav};
    Collision level = stage->collision;
    Random random{1};
    for (int round = 0; round < 3; ++round) {
        FixtureSet shut;
        for (FixtureId id = 0; id < 1000; ++id) shut.set(id, random.chance(0.5F));
        nav.shut(shut);
        level.shut(shut);
        for (int door = 0; door < 1000; ++door) {
            const Vec3 before = door_foot(door / 25, door % 25) - Vec3{2, 0, 0};
            const Vec3 beyond = before + Vec3{4, 0, 0};
            const bool is_shut = shut.has(static_cast<FixtureId>(door));
            ASSERT_EQ(level.blocked(before + up(1), beyond + up(1)), is_shut) << door;
            const NavPoint start = nav.nearest(before).value_or(NavPoint{});
            ASSERT_EQ(nav.is_straight_walk(start, beyond), !is_shut) << door;
            ASSERT_TRUE(untouched.is_straight_walk(start, beyond)) << door;
        }
    }
}

TEST(KillZones, OneKillsWhoeverEntersItAndRoutesGoRoundIt) {
    const Marker acid{.kind = "kill", .position = {0, 0, 0}, .yaw = 30, .size = {4, 1, 12}};
    Scenario level{fittings, open_floor(), {start_at({-12, 0, 0}), acid}};
    const EntityId walker = level.add_enemy("walker", {-8, 0, 0});
    level.edit().orders.insert(walker, {.place = {8, 0, 0}});
    const EntityId player = level.add_player({-8, 0, 2});
    level.controls(player).move = {1, 0, 0};
    level.run(420);
    EXPECT_GT(level.position(walker).x, 6);
    ASSERT_FALSE(level.log().death.empty());
    EXPECT_EQ(level.log().death.front().victim.entity, player);
}

/// Players who run and jump at random, and enemies who hunt them, among movers and walls.
std::shared_ptr<const Stage> yard_of_movers(Random& random) {
    Mesh mesh = square_floor(24, {-12, 0, -12});
    for (const float at : {-13.0F, 12.0F}) {
        add_block(mesh, {at, 0, -13}, {at + 1, 12, 13});
        add_block(mesh, {-13, 0, at}, {13, 12, at + 1});
    }
    std::vector<Marker> markers{start_at({-11, 0, -11})};
    // Each mover has a lane of its own, as in a level that someone meant.
    for (int lane = 0; lane < 4; ++lane) {
        const Vec3 start{random.between(-8, 8), 0, -6.6F + 4.4F * static_cast<float>(lane)};
        const Vec3 end = lane % 2 == 0 ? Vec3{-start.x, 0.01F, start.z} : start + up(4);
        markers.push_back({.kind = "mover",
                           .name = fmt::format("m{}", lane),
                           .position = start,
                           .size = {3, lane < 2 ? 0.3F : random.between(0.2F, 2.5F), 3},
                           .to = end,
                           .speed = random.between(1, 6),
                           .wait = 0.3F});
    }
    markers.push_back({.kind = "wall", .position = {0, 0, 10.5F}, .size = {5, 2, 0.4F}});
    return stage_of("agent.soldier.health.points = 1e9\nagent.hunter.senses.hunts = true", mesh,
                    markers);
}

TEST(Fixtures, NoOneIsEverInsideOne) {
    int rides = 0;
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        Random random{seed};
        const auto anywhere = [&](float height) {
            return Vec3{random.between(-9, 9), random.between(0, height), random.between(-9, 9)};
        };
        Match match{yard_of_movers(random), MatchSetup{.seed = seed}};
        std::vector<Command> commands{{CommandKind::join, 0}, {CommandKind::join, 1}};
        for (int i = 0; i < 6; ++i)
            match.spawn({.def = match.content().agent.require("hunter", "agent"),
                         .position = {10.5F, 0, static_cast<float>(3 * i - 8)}});
        std::array<Controls, 2> held{};
        for (std::uint32_t tick = 1; tick < 1500; ++tick) {
            match.step(std::exchange(commands, {}));
            const World& world = match.world();
            for (const auto& [id, body] : world.bodies) {
                const auto contact = match.stage()->collision.deepest_contact(
                    {body.position + up(0.55F), 0.4F, 1.25F});
                ASSERT_LT(contact.value_or(Contact{}).depth, 0.12)
                    << "seed " << seed << ", tick " << tick;
            }
            for (const Ride& ride : world.rides.rows()) rides += ride.mover != no_fixture ? 1 : 0;
            for (std::uint8_t seat = 0; seat < 2; ++seat) {
                if (random.chance(0.03F))
                    held.at(seat) = {
                        .move = normalised(flat(
                            anywhere(0) - world.bodies.at(world.seats.list[seat].agent).position)),
                        .jump = random.chance(0.4F)};
                Input input = to_input(held.at(seat));
                input.sequence = tick;
                input.view_tick = world.now + 1;
                commands.push_back({CommandKind::input, seat, input});
            }
        }
    }
    EXPECT_GT(rides, 1000);
}

}  // namespace
}  // namespace sortie::testing
