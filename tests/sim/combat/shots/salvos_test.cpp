#include "shared/rules/combat/patterns/salvos.hpp"

#include <fmt/core.h>

#include "range.hpp"
#include "tests/support/errors.hpp"

namespace sortie::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::string_view shapes = R"(
    agent.soldier.weapons = ["staff"]
    projectile = { spark = { speed = 8, life = 3 }, ember = { speed = 4, life = 3 } }
    [wave]
    ring.shapes = [{ shape = "ring", count = 4, radius = 1 }]
    arc.shapes = [{ shape = "arc", count = 3, angle = 60 }]
    line.shapes = [{ shape = "line", count = 3, width = 4 }]
    grid.shapes = [{ shape = "grid", count = 2, rows = 2, width = 2, height = 1 }]
    sphere.shapes = [{ shape = "sphere", count = 200, radius = 1 }]
    spiral.shapes = [{ shape = "spiral", count = 4, radius = 2, turns = 1 }]
    nested.shapes = [
        { shape = "ring", count = 30, radius = 1, roll = 30, each = "arc" },
        { shape = "spiral", count = 5, radius = 1, position = [0, 1, 0], pitch = 20, each = "grid", speed = 2 },
        { projectile = "ember", yaw = 10 },
    ]
)";

std::string staff_of(std::string_view wave) {
    return fmt::format("weapon.staff = {{ projectile = 'spark', wave = '{}' }}\n{}", wave, shapes);
}

std::vector<Launch> launches_of(const std::string& toml, Controls aim = {},
                                Mesh mesh = open_floor()) {
    Scenario arena{toml, std::move(mesh)};
    const EntityId player = arena.add_player({});
    arena.controls(player) = aim;
    fire_once(arena, player);
    arena.run(10);
    std::vector<Launch> launches;
    for (const Projectile& projectile : arena.log().launch) launches.push_back(projectile.launch);
    return launches;
}

// NOLINTNEXTLINE(readability-identifier-naming): gMock names the members.
MATCHER_P2(Leaves, offset, yaw, "") {
    return distance(arg.origin.value(), offset + up(1.53F)) < 0.01 &&
           degrees_between(arg.aim.direction(), Aim{Angle::of(yaw), {}}.direction()) < 0.02;
}

TEST(Waves, EachShapeHasItsPlacesAndDirections) {
    EXPECT_THAT(launches_of(staff_of("ring")),
                ElementsAre(Leaves(Vec3{0, 0, 1}, 0), Leaves(Vec3{1, 0, 0}, 90),
                            Leaves(Vec3{0, 0, -1}, 180), Leaves(Vec3{-1, 0, 0}, 270)));
    EXPECT_THAT(launches_of(staff_of("arc")),
                ElementsAre(Leaves(Vec3{}, -30), Leaves(Vec3{}, 0), Leaves(Vec3{}, 30)));
    EXPECT_THAT(
        launches_of(staff_of("line"), {.yaw = 90}),
        ElementsAre(Leaves(Vec3{0, 0, 2}, 90), Leaves(Vec3{}, 90), Leaves(Vec3{0, 0, -2}, 90)));
    EXPECT_THAT(launches_of(staff_of("grid")),
                ElementsAre(Leaves(Vec3{-1, -0.5F, 0}, 0), Leaves(Vec3{1, -0.5F, 0}, 0),
                            Leaves(Vec3{-1, 0.5F, 0}, 0), Leaves(Vec3{1, 0.5F, 0}, 0)));
    EXPECT_THAT(launches_of(staff_of("spiral")),
                ElementsAre(Leaves(Vec3{}, 0), Leaves(Vec3{0.5F, 0, 0}, 90),
                            Leaves(Vec3{0, 0, -1}, 180), Leaves(Vec3{-1.5F, 0, 0}, 270)));

    const std::vector<Launch> sphere = launches_of(staff_of("sphere"));
    ASSERT_EQ(sphere.size(), 200U);
    Vec3 sum;
    for (const Launch& launch : sphere) sum += launch.aim.direction();
    EXPECT_LT(length(sum), 0.5);
}

TEST(Waves, ANestedShapeAndItsExpansionFlyAlike) {
    const Content content = stage_of(staff_of("nested"))->content;
    const std::string expansion =
        write_expansion(content.wave[content.wave.find("nested").value()], "flat", content);
    const Controls aim{.yaw = 37, .pitch = 12};
    const std::vector<Launch> nested = launches_of(staff_of("nested"), aim);
    const std::vector<Launch> expanded = launches_of(staff_of("flat") + expansion, aim);

    ASSERT_EQ(nested.size(), 30U * 3 + 5 * 4 + 1);
    ASSERT_EQ(expanded.size(), nested.size());
    for (std::size_t i = 0; i < nested.size(); ++i) {
        EXPECT_EQ(nested[i].def, expanded[i].def);
        EXPECT_LT(
            distance(position_at(nested[i], 120, content), position_at(expanded[i], 120, content)),
            0.01);
    }
    EXPECT_EQ(nested[90].speed.value(), 16);
    EXPECT_EQ(nested.back().speed.value(), 4);
}

TEST(Waves, AMemberWhosePlaceIsOnOrBeyondAWallIsNotFired) {
    for (const float wall : {1.0F, 2.0F}) {
        Mesh mesh = open_floor();
        add_block(mesh, {wall, 0, -5}, {wall + 0.2F, 4, 5});
        EXPECT_THAT(launches_of(staff_of("line"), {}, mesh),
                    ElementsAre(Leaves(Vec3{-2, 0, 0}, 0), Leaves(Vec3{}, 0)));
    }
}

TEST(Waves, OneThatHoldsItselfOrIsTooLargeIsRefused) {
    EXPECT_THAT(error_from([] { stage_of("wave.w.shapes = [{ each = 'w' }]"); }),
                HasSubstr("test.toml:1: wave 'w': it holds itself"));
    EXPECT_THAT(
        error_from([] { stage_of("wave.w.shapes = [{ shape = 'grid', count = 99, rows = 99 }]"); }),
        HasSubstr("at most 4096 projectiles"));
}

constexpr std::string_view drumroll = R"(
    agent.soldier = { weapons = ["staff"], poise.toughness = 5 }
    weapon.staff = { projectile = "spark", pattern = "roll", interval = 60 }
    projectile = { spark = {}, slap = { damage = 0, effects.poise = 10 }, killer.damage = 500 }
    wave.pair.shapes = [{ shape = "line", count = 2 }]
    [pattern.roll]
    steps = [{ wave = "pair" }, { delay = 0.25, yaw = 10 }]
    rounds = 3
    rest = 0.5
    turn = 90
)";

TEST(Patterns, StepsKeepTheirDelaysAndEachRoundTurns) {
    Scenario arena{drumroll};
    fire_once(arena, arena.add_player({}));
    arena.run(300);

    std::vector<Tick> ticks;
    std::vector<int> yaws;
    for (const Projectile& projectile : arena.log().launch) {
        ticks.push_back(projectile.tick - 1);
        yaws.push_back((math::round_to_int(projectile.launch.aim.yaw.degrees()) + 360) % 360);
    }
    EXPECT_THAT(ticks, ElementsAre(0, 0, 15, 45, 45, 60, 90, 90, 105));
    EXPECT_THAT(yaws, ElementsAre(0, 0, 10, 90, 90, 100, 180, 180, 190));
    EXPECT_EQ(arena.world().patterns.size(), 0U);
}

TEST(Patterns, AnInterruptionOrDeathStopsOne) {
    for (const std::string_view blow : {"slap", "killer"}) {
        Scenario arena{drumroll};
        const EntityId player = arena.add_player({});
        fire_once(arena, player);
        arena.run(20);
        arena.strike(player, blow);
        arena.run(200);
        EXPECT_EQ(arena.log().launch.size(), 3U) << blow;
    }
}

}  // namespace
}  // namespace sortie::testing
