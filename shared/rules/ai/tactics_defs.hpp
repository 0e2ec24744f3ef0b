#pragma once

#include "shared/content/definitions.hpp"
#include "shared/core/fields.hpp"

namespace sortie {

struct TacticsRules {
    Whole<1, 1'000'000> engagement_tickets = 4;  ///< Each player has this many.
    Whole<1, 1'000'000> attack_tickets = 3;      ///< Each player has this many, counted by weight.
    Real<0, 1000> hang_back = 16;  ///< An enemy with no ticket keeps this many metres away.
    Real<0, 1000> switch_range = 15;
    Seconds<0, 60> commitment = 2;    ///< After taking a target, it takes no other for so long.
    Seconds<0.01, 10> grudge = 3;     ///< How long damage counts as recent.
    Seconds<0.01, 600> patience = 4;  ///< It gives its ticket back after so long without sight.
};
SORTIE_FIELDS(TacticsRules, engagement_tickets, attack_tickets, hang_back, switch_range, commitment,
              grudge, patience);

inline constexpr std::size_t max_soldiers = 16;

struct SquadDef {
    Whole<1, max_soldiers> most = 4;
    Real<0, 200> range = 15;  ///< The leader recruits within this many metres.
    Real<0, 50> radius = 1.5F;
    Real<0, 50> radius_each = 0.5F;  ///< Each soldier adds this to the radius.
};
SORTIE_FIELDS(SquadDef, most, range, radius, radius_each);

SORTIE_ENUM(SightRule, any, required, forbidden);

inline constexpr std::size_t max_query_points = 64;

/// Where to stand or to hover: points in a band round a centre, filtered and then scored.
struct QueryDef {
    Whole<1, max_query_points> points = 16;
    Real<0, 200> least_range = 5;
    Real<0, 200> range = 15;
    Real<0, 50> least_height = 2;  ///< Points in the air are at least this far above the centre.
    Real<0, 50> height = 5;
    SightRule sight = SightRule::required;  ///< This says whether a point must see the centre.
    Real<0, 50> spacing = 2;                ///< A point must be this far from every other ally.
    Real<0, 200> least_move = 0;
    Real<0, 200> level_difference = 1;  ///< Beyond this, the walk to a point is measured.
    Real<0, 1000> longest_walk = 30;
    // The weights of the score.
    Real<-100, 100> near = 1;
    Real<-100, 100> mid_band = 0;
    Real<-100, 100> cover = 0;

    std::string fault() const {
        if (least_range > range) return "'least_range' must be at most 'range'";
        return least_height > height ? "'least_height' must be at most 'height'" : "";
    }
};
SORTIE_FIELDS(QueryDef, points, least_range, range, least_height, height, sight, spacing,
              least_move, level_difference, longest_walk, near, mid_band, cover);

}  // namespace sortie
