#pragma once

#include "shared/core/random.hpp"
#include "shared/nav/nav_query.hpp"
#include "sim/campaign/marker_check.hpp"
#include "sim/stage.hpp"

namespace sortie {

/// The level's markers, and made-up ones for whatever a match needs and they lack: a start on the
/// largest island; a chain of encounters from there, with props and things that burn; spawners
/// for each.
std::vector<Marker> furnish(const Stage& stage, NavQuery& nav, Random& random);

/// Where a marker stands on the navmesh. Throws InputError if it is not near it.
NavPoint nav_point_of(const Marker& marker, const NavQuery& nav);

}  // namespace sortie
