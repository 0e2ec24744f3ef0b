#include <fmt/core.h>

#include "scenes.hpp"

namespace sortie::testing {
namespace {

constexpr float flames = 2;

/// An NPC's way from (-15, 0, 0) to a player.
class FireWalk {
public:
    explicit FireWalk(Mesh mesh, Vec3 goal = {15, 0, 0})
        : arena(fmt::format("{}fire.blaze = {{ radius = {}, growth = 0 }}", hunters, flames),
                std::move(mesh)),
          player_(arena.add_player(goal)),
          npc_(arena.add_enemy("hunter", {-15, 0, 0})) {}

    void light(Vec3 place) {
        arena.edit().fires.insert(arena.edit().entities.create(), {.position = place});
    }

    /// Gives the least gap that there was between its capsule and any flames.
    float finish(Ticks limit) {
        float least = Box::huge;
        hunt(arena, npc_, player_, limit, [&] {
            for (const Fire& fire : arena.world().fires.rows()) {
                least = std::min(
                    least, BodyDef{}.at(arena.position(npc_)).distance_to(fire.position) - flames);
            }
        });
        return least;
    }

    Scenario arena;

private:
    EntityId player_;
    EntityId npc_;
};

/// A wall along x = 0, with a door 4 m wide at z = 0 and perhaps another at z = 12.
Mesh wall_with_doors(bool second) {
    Mesh mesh = open_floor();
    add_block(mesh, {-0.5F, 0, -31}, {0.5F, 3, -2});
    add_block(mesh, {-0.5F, 0, 2}, {0.5F, 3, second ? 10.0F : 31.0F});
    if (second) add_block(mesh, {-0.5F, 0, 14}, {0.5F, 3, 31});
    return mesh;
}

TEST(FireRoutes, APathBendsAroundAFireAndIsHardlyLonger) {
    FireWalk walk{open_floor()};
    walk.light({});
    const float gap = walk.finish(360);
    EXPECT_GT(gap, 0);
    EXPECT_LT(gap, 1);
    EXPECT_TRUE(walk.arena.log().damage.empty());
}

TEST(FireRoutes, AFireThatItsMarkerMadeWiderIsPassedAtThatWidth) {
    FireWalk walk{open_floor()};
    walk.light({});
    walk.arena.edit().fires.rows()[0].scale = 3;
    EXPECT_GT(walk.finish(500), 2 * flames);
}

TEST(FireRoutes, ARowOfFiresIsPassedAsOne) {
    FireWalk walk{open_floor()};
    for (const float z : {-6.0F, -3.0F, 0.0F, 3.0F, 6.0F}) walk.light({0, 0, z});
    EXPECT_GT(walk.finish(600), 0);
}

TEST(FireRoutes, ScatteredFiresAreAllMissed) {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        Random random{seed};
        FireWalk walk{open_floor()};
        for (int i = 0; i < 7; ++i) walk.light({random.between(-10, 10), 0, random.between(-9, 9)});
        EXPECT_GT(walk.finish(700), 0) << seed;
    }
}

TEST(FireRoutes, AFireAtACornerIsPassedOnItsOpenSide) {
    Mesh mesh = open_floor();
    add_block(mesh, {-1, 0, -31}, {1, 3, 4});
    FireWalk walk{mesh};
    walk.light({0, 0, 5});
    EXPECT_GT(walk.finish(600), 0);
}

TEST(FireRoutes, AFireInADoorwaySendsItToAnotherEvenIfItIsLitOnTheWay) {
    for (const Ticks delay : {0, 60}) {
        FireWalk walk{wall_with_doors(true)};
        walk.arena.run(delay);
        walk.light({});
        EXPECT_GT(walk.finish(700), 0) << delay;
    }
}

TEST(FireRoutes, WithNoOtherWayItGoesThrough) {
    FireWalk walk{wall_with_doors(false)};
    walk.light({});
    EXPECT_LT(walk.finish(700), 0);
}

TEST(FireRoutes, AFireOverheadIsNoReasonToTurn) {
    FireWalk walk{open_floor()};
    walk.light(up(5));
    EXPECT_NEAR(walk.finish(360), 5 - 1.8 - flames, 0.25);
}

TEST(FireRoutes, StandingInAFireIsNoRefuge) {
    FireWalk walk{open_floor(), {}};
    walk.light({});
    EXPECT_LT(walk.finish(300), 0);
}

}  // namespace
}  // namespace sortie::testing
