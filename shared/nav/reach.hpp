#pragma once

#include <span>
#include <string>
#include <vector>

#include "shared/nav/nav_mesh.hpp"

namespace sortie {

struct UnreachableMarker {
    std::size_t marker = 0;
    bool off_mesh = false;  ///< Otherwise it is on another island.
};

/// The markers that someone should be able to walk to, and cannot from the `home_marker`. With
/// no such marker, the walk starts on the first island.
std::vector<UnreachableMarker> unreachable_markers(std::span<const Marker> markers,
                                                   const NavMesh& mesh);

/// Tells whether the leaps that the bake found lead from one island to another, for some body. Each
/// search is dear, so once `searches_left` has run out it takes them to.
bool leaps_lead(Vec3 from, Vec3 to, const NavMesh& mesh, int& searches_left);

/// Words the fault, as in "enemy_spawn at (1, 0, 2) is off the navmesh".
std::string describe(const UnreachableMarker& unreachable, std::span<const Marker> markers);

}  // namespace sortie
