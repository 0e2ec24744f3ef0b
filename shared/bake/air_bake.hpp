#pragma once

#include "shared/level/collision.hpp"
#include "shared/nav/nav_mesh.hpp"

namespace sortie {

/// Floods the air from the walkable floors up. A larger level gets a coarser lattice. The result
/// is the same for any number of threads.
AirGraph bake_air(const NavMesh& nav, const Collision& level, int threads);

}  // namespace sortie
