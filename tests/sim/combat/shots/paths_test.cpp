#include <fmt/core.h>

#include "range.hpp"
#include "tests/support/errors.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view curves = R"(
    [path]
    hairpin.points = [[0, 0, 8], [3, 1, 8], [3, 1, 0]]
    swerve = { points = [[1, 0, 0.3], [-1, 0, 0.7], [0, 0, 1]], repeat = "shift" }
    circle = { points = [[0, 0, 1.1], [0.9, 0, 2], [2, 0, 2]], repeat = "turn" }
    spiral = { points = [[0, 0, 1.1], [0.9, 0, 2], [2, 0, 2]], repeat = "turn", scale = 1.5 }
    [projectile]
    boomerang = { speed = 6, life = 4, path = "hairpin" }
    snake = { speed = 60, life = 30, path = "swerve" }
    orbiter = { speed = 120, life = 30, path = "circle" }
    whirl = { speed = 10, life = 4, path = "spiral" }
)";

const PathDef& path_named(const Scenario& arena, std::string_view name) {
    const Content& content = arena.stage().content;
    return content.path[content.path.find(name).value()];
}

double span_of(const PathDef& path) {
    return path.table.value.entries.back().distance;
}

TEST(Paths, TheSpeedHoldsWithinOnePercentRoundAHairpinAndBeyondItsEnd) {
    Scenario arena{curves};
    arena.launch("boomerang", {0, 5, 0}, {0, 5, 1});
    Vec3 last{0, 5, 0};
    for (int tick = 0; tick < 200; ++tick) {
        arena.run(1);
        const Vec3 place = first_in_flight(arena);
        ASSERT_NEAR(distance(std::exchange(last, place), place) * 60, 6, 0.06) << tick;
    }
    EXPECT_NEAR(last.x, 3, 1e-3);
    EXPECT_LT(last.z, -5);
}

TEST(Paths, OneTurnsWithTheAimAndHitsWhatStandsOnIt) {
    Scenario arena{curves};
    const EntityId ahead = arena.add_enemy("dummy", {8, 0, 0});
    const EntityId beside = arena.add_enemy("dummy", {0, 0, -3});
    arena.launch("boomerang", {0, 0.3F, 0}, {1, 0.3F, 0});
    arena.run(240);
    EXPECT_EQ(arena.health(ahead), 100);
    EXPECT_EQ(arena.health(beside), 90);
}

TEST(Paths, AThousandRepeatsLeaveNoDrift) {
    Scenario shifted{curves};
    shifted.launch("snake", {0, 5, 0}, {0, 5, 1});
    shifted.run(1700);
    const PathDef& swerve = path_named(shifted, "swerve");
    const double repeats = std::floor(1700 / span_of(swerve));
    ASSERT_GT(repeats, 1000);
    const Vec3 in_first = swerve.at(1700 - repeats * span_of(swerve)).rounded();
    EXPECT_LT(
        distance(first_in_flight(shifted), in_first + Vec3{0, 5, static_cast<float>(repeats)}),
        1e-3);

    // Four repeats make a circle round (2, 0), so every thousandth ends where the first began.
    Scenario turned{curves};
    turned.launch("orbiter", {0, 5, 0}, {0, 5, 1});
    turned.run(1700);
    const PathDef& circle = path_named(turned, "circle");
    ASSERT_GT(3400 / span_of(circle), 1000);
    EXPECT_NEAR(distance(first_in_flight(turned), {2, 5, 0}), 2, 0.005);
    EXPECT_LT(circle.at(1000 * span_of(circle)).length(), 1e-3);
}

TEST(Paths, AScaledRepeatStartsAtTheLastOnesEnd) {
    const Scenario arena{curves};
    const PathDef& spiral = path_named(arena, "spiral");
    const double span = span_of(spiral);
    EXPECT_LT(distance(spiral.at(span * 2.5).rounded(), {2 + 3, 0, 2 - 3}), 1e-3);
    EXPECT_LT(distance(spiral.at(span * 4.75).rounded(), {5 - 4.5F, 0, -1 - 4.5F}), 1e-3);
}

TEST(Paths, TheCurveIsTheSameAtEachTickRate) {
    std::vector<Vec3> places;
    for (const int rate : {30, 60, 120}) {
        Scenario arena{fmt::format("match.tick_rate = {}\n{}", rate, curves)};
        arena.launch("whirl", {0, 5, 0}, {1, 6, 1});
        arena.run(3 * rate);
        places.push_back(first_in_flight(arena));
    }
    EXPECT_THAT(places, ::testing::Each(places[0]));
    EXPECT_GT(distance(places[0], {0, 5, 0}), 3);
}

TEST(Paths, AFaultyOneSaysWhatIsWrong) {
    EXPECT_THAT(error_from([] { stage_of("path.p.points = [[0, 0, 1]]"); }),
                ::testing::HasSubstr("three points for each curve"));
    EXPECT_THAT(error_from([] { stage_of("path.p.points = [[0, 0, 0], [0, 0, 0], [0, 0, 0]]"); }),
                ::testing::HasSubstr("must leave its start"));
}

constexpr std::string_view mortar = R"(
    agent.soldier.weapons = ["mortar"]
    weapon.mortar.projectile = "shell"
    projectile.shell = { speed = 40, gravity = 12, life = 8, arc.height = 3 }
)";

TEST(Arcs, OneComesDownOnThePointAimedAtAndPeaksAtItsHeight) {
    Mesh mesh = open_floor();
    add_block(mesh, {8, 0, 8}, {14, 1, 14});
    const auto stage = stage_of(mortar, mesh);
    for (const Vec3 goal : {Vec3{3, 0, 0}, Vec3{-12, 0, 5}, Vec3{0, 0, -27}, Vec3{10, 1, 10}}) {
        Scenario arena{stage};
        const EntityId player = arena.add_player({});
        arena.aim(player, goal);
        fire_once(arena, player);
        float top = 0;
        arena.run_until(
            [&] {
                if (!arena.log().impact.empty()) return true;
                top = std::max(top, first_in_flight(arena).y);
                return false;
            },
            300);
        EXPECT_LT(distance(arena.log().impact.at(0).position, goal), 0.05) << goal.x;
        EXPECT_NEAR(top, 1.53 + 3, 0.3);
    }
}

}  // namespace
}  // namespace sortie::testing
