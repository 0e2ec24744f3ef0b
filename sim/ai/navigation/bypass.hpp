#pragma once

#include "shared/nav/nav_query.hpp"

namespace sortie {

/// How a walker is getting round the hazards in its way.
struct Bypass {
    /// The walker keeps to one side, 1 or -1, or it would dither before a row.
    std::int8_t side = 0;
    std::uint8_t reversals = 0;  ///< How often a side has come to a dead end.
    bool barred = false;         ///< There is no way past from here.
};
SORTIE_FIELDS(Bypass, side, reversals, barred);

struct BypassQuestion {
    NavPoint at;
    Vec3 corner;  ///< This is the corridor's next corner.
    Vec3 end;     ///< A hazard is entered as deep as this lies in it.
    float body_radius = 0;
};

/// Returns the position to head for: the corner, or a point beside the hazards that lie before it.
Vec3 skirt_hazards(Bypass& bypass, const BypassQuestion& question, const HazardMap& hazards,
                   const NavQuery& nav);

}  // namespace sortie
