#pragma once

#include "tests/harness/house.hpp"

// Levels with gaps, lifts and pads.

namespace sortie::testing {

/// A floor at height 0 west of x = 0, and another at `height` east of x = `gap`. Nothing lies
/// between them.
inline Mesh two_floors(float gap, float height = 0) {
    Mesh mesh;
    add_block(mesh, {-16, -1, -8}, {0, 0, 8});
    add_block(mesh, {gap, std::min(height, 0.0F) - 1, -8}, {gap + 16, height, 8});
    return mesh;
}

/// It fills the gap of `two_floors(4, 6)`, and is flush with each floor at one end.
inline Marker lift(const std::string& drive = "") {
    return {.kind = "mover",
            .name = "lift",
            .position = {2, -0.3F, 0},
            .size = {4, 0.3F, 4},
            .to = Vec3{2, 5.7F, 0},
            .drive = drive};
}

/// It shuttles over the gap of `two_floors(14)`.
inline Marker ferry() {
    return {.kind = "mover",
            .name = "ferry",
            .position = {2, -0.3F, 0},
            .size = {4, 0.3F, 4},
            .to = Vec3{12, -0.3F, 0},
            .speed = 3};
}

/// It throws over the gap of `two_floors(8, 4)`.
inline Marker jump_pad() {
    return {.kind = "jump_pad", .position = {-4, 0, 0}, .to = Vec3{12, 4, 0}};
}

inline Marker start_at(Vec3 position) {
    return {.kind = "player_spawn", .position = position};
}

}  // namespace sortie::testing
