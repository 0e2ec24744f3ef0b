#pragma once

#include <gtest/gtest.h>

#include "tests/harness/scenario.hpp"

namespace sortie::testing {

inline constexpr Vec3 east{1, 0, 0};

/// A block from x = 2 to 12 on the open floor.
inline Mesh floor_with_ledge(float height) {
    Mesh mesh = open_floor();
    add_block(mesh, {2, 0, -5}, {12, height, 5});
    return mesh;
}

/// On the west face of that block.
inline Marker ladder_marker(float height) {
    return {.kind = "ladder", .position = {2, 0, 0}, .yaw = -90, .height = height};
}

/// A tower 6 m square, with the middle of its front at `foot`.
inline Mesh floor_with_tower(Vec3 foot, Vec3 facing, float height) {
    Mesh mesh;
    add_block(mesh, {-3, 0, -6}, {3, height, 0});
    for (Vec3& v : mesh.vertices) v = foot + cross(up(1), facing) * v.x + up(v.y) + facing * v.z;
    add_floor(mesh, {-30, 0, -30}, {30, 0, 30});
    return mesh;
}

inline Marker ladder_on_tower(Vec3 foot, Vec3 facing, float height) {
    const auto yaw = static_cast<float>(Aim::along(facing).yaw.degrees());
    return {.kind = "ladder", .position = foot, .yaw = yaw, .height = height};
}

inline TraversalKind traversal_of(const Scenario& arena, EntityId id) {
    return arena.world().traversals.at(id).kind;
}

inline std::ptrdiff_t cues_of(const Scenario& arena, CueKind kind) {
    return std::ranges::count(arena.log().cue, kind, &Cue::kind);
}

/// NPCs that always know where their target is, and come right up to it.
inline constexpr std::string_view hunters = R"(
    agent.hunter.senses.hunts = true
    agent.hunter.brain.fighting_distance = 1
)";

/// Runs until the NPC is beside the player, calling `watch` before each tick.
template <class Watch>
void hunt(Scenario& arena, EntityId chaser, EntityId prey, Ticks limit, const Watch& watch) {
    arena.run_until(
        [&] {
            watch();
            return distance(arena.position(chaser), arena.position(prey)) < 2;
        },
        limit);
}

}  // namespace sortie::testing
