#pragma once

#include "shared/level/collision.hpp"
#include "shared/nav/nav_mesh.hpp"

namespace sortie {

/// Floods the air from the walkable floors up. A larger level gets a coarser lattice.
AirGraph bake_air(const NavMesh& nav, const Collision& level);

}  // namespace sortie
