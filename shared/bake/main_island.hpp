#pragma once

#include "shared/level/collision.hpp"
#include "shared/nav/nav_mesh.hpp"

namespace sortie {

/// The island that a fight belongs on, when no marker says.
struct MainIsland {
    /// This is the value for BakedLevel::main_polygon.
    std::uint32_t polygon = 0;
    /// This is the mean height of its ceiling, or zero if it is not mostly indoors.
    float headroom = 0;
    /// If another island may be the one that was meant, this says how to choose.
    std::string doubt;
};

/// Chooses the largest open island, unless that is the outside of a roof over rooms. A level built
/// of solid blocks has navmesh on top of its ceilings, and more there than on its floors.
MainIsland choose_main_island(const NavMesh& nav, const Collision& level, float agent_height);

}  // namespace sortie
