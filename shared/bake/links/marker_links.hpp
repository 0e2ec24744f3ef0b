#pragma once

#include "shared/bake/links/survey.hpp"
#include "shared/level/markers.hpp"

namespace sortie {

bool makes_links(const Marker& marker);

/// Gives the links of the `link` markers, the jump pads and the movers, and adds a fault for each
/// link or pad that leads nowhere.
std::vector<Link> links_of_markers(std::span<const Marker> markers, const LinkSite& site,
                                   std::vector<MarkerFault>& faults);

}  // namespace sortie
