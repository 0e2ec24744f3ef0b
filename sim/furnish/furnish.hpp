#pragma once

#include "shared/core/random.hpp"
#include "shared/nav/nav_query.hpp"
#include "sim/stage.hpp"

namespace sortie {

/// The level's markers, and made-up ones for whatever a match needs and they lack: a start on the
/// largest island; a chain of encounters from there, with props and things that burn; spawners
/// for each.
std::vector<Marker> furnish(const Stage& stage, NavQuery& nav, Random& random);

/// Where a marker stands on the navmesh. Throws InputError if it is not near it.
NavPoint place_of(const Marker& marker, const NavQuery& nav);

/// For messages, as in "the hazard marker at (1, 0, 2)".
std::string describe(const Marker& marker);

/// A spawner that names no encounter serves them all.
inline bool serves(const Marker& spawner, const Marker& encounter) {
    return spawner.group.empty() || spawner.group == encounter.name;
}

}  // namespace sortie
