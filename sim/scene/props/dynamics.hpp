#pragma once

#include <vector>

#include "shared/level/collision.hpp"
#include "shared/rules/scene/prop.hpp"

namespace sortie {

inline constexpr float max_prop_speed = 30;
inline constexpr float max_prop_spin = 30;  ///< Radians a second.
/// The most of the level's triangles that one prop is tested against, nearest first.
inline constexpr std::size_t max_prop_triangles = 64;

struct RigidProp {
    PropSolid solid;
    Vec3 velocity;
    Vec3 spin;
    const PropDef* def = nullptr;
    bool held = false;  ///< It neither falls, turns nor bounces.
};

/// One tick's rigid bodies.
struct PropScene {
    std::vector<RigidProp> props;
    std::size_t moving = 0;  ///< The rest, after these, are fixed obstacles.
    /// Those that may touch. The first of each pair moves.
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
};

/// Moves the scene by one tick, with Bullet's solver. Nothing is kept between calls or shared
/// between threads, so the result depends on the arguments alone.
void advance_props(PropScene& scene, const Collision& level, float gravity, int tick_rate);

}  // namespace sortie
