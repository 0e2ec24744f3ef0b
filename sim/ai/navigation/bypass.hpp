#pragma once

#include "shared/nav/nav_query.hpp"

namespace sortie {

/// How a walker is getting round the hazards in its way.
struct Bypass {
    std::int8_t side = 0;        ///< 1 or -1. It keeps to one, or it would dither before a row.
    std::uint8_t reversals = 0;  ///< How often a side has come to a dead end.
    bool barred = false;         ///< There is no way past from here.
};
SORTIE_FIELDS(Bypass, side, reversals, barred);

struct BypassQuestion {
    NavPoint at;
    Vec3 corner;  ///< The corridor's next.
    Vec3 end;     ///< A hazard is entered as deep as this lies in it.
    float body_radius = 0;
};

/// The place to head for: the corner, or a point beside the hazards that lie before it.
Vec3 skirt_hazards(Bypass& bypass, const BypassQuestion& question, const HazardMap& hazards,
                   const NavQuery& nav);

}  // namespace sortie
