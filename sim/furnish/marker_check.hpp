#pragma once

#include <span>
#include <vector>

#include "shared/level/markers.hpp"
#include "shared/nav/nav_mesh.hpp"
#include "shared/rules/content.hpp"

namespace sortie {

/// The markers that are off the navmesh, cut off from their encounter, or name what the pack
/// lacks. It reads only the content's names, so that may have faults of its own.
std::vector<MarkerFault> faults_against_pack(std::span<const Marker> markers, const NavMesh& mesh,
                                             const Content& content);

}  // namespace sortie
