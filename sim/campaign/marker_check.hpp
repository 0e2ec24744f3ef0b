#pragma once

#include <span>
#include <vector>

#include "shared/level/markers.hpp"
#include "shared/nav/nav_mesh.hpp"
#include "shared/rules/content.hpp"

namespace sortie {

/// Gives the pack's declarations in the form that a bake takes.
PackMarkers pack_markers_of(const Content& content);

NavNeeds nav_needs_of(const Content& content);

/// Gives a numbered copy, such as the enemy "brawler_2", its original's definition, unless the pack
/// defines that very name.
void resolve_copied_definitions(std::span<Marker> markers, const Content& content);

/// The markers that are off the navmesh, cut off from their encounter, or name what the pack
/// lacks. The content may have faults of its own.
std::vector<MarkerFault> faults_against_pack(std::span<const Marker> markers, const NavMesh& mesh,
                                             const Content& content);

/// Names a marker for a message, as in "the hazard marker at (1, 0, 2)".
std::string describe(const Marker& marker);

/// A spawner that names no encounter serves them all.
inline bool serves(const Marker& spawner, const Marker& encounter) {
    return spawner.group.empty() || spawner.group == encounter.name;
}

}  // namespace sortie
