#pragma once

#include <string>

#include "shared/nav/nav_mesh.hpp"

namespace sortie {

/// Draws the navmesh and markers from above, with +X to the right and +Z down the page.
std::string draw_svg(const BakedLevel& level, const NavMesh& nav);

}  // namespace sortie
