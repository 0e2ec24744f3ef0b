#pragma once

#include "shared/content/definitions.hpp"
#include "shared/core/fields.hpp"

namespace sortie {

struct TacticsRules {
    /// How many enemies may engage each player at once. The rest hang back.
    Whole<1, 1'000'000> engagement_tickets = 4;
    /// The total weight of the attacks that may be under way on each player at once.
    Whole<1, 1'000'000> attack_tickets = 3;
    /// The metres that an enemy with no engagement ticket keeps from its target.
    Real<0, 1000> hang_back = 16;
    /// An enemy may change to a less busy player who is within this many metres.
    Real<0, 1000> switch_range = 15;
    /// After taking a target, an enemy takes no other for this long.
    Seconds<0, 60> commitment = 2;
    /// How long damage counts as recent, when an enemy chooses a target or an ability.
    Seconds<0.01, 10> grudge = 3;
    /// An enemy gives its engagement ticket back after this long without sight of its target.
    Seconds<0.01, 600> patience = 4;
};
SORTIE_FIELDS(TacticsRules, engagement_tickets, attack_tickets, hang_back, switch_range, commitment,
              grudge, patience);

inline constexpr std::size_t max_soldiers = 16;

struct SquadDef {
    /// The most soldiers that it leads.
    Whole<1, max_soldiers> most = 4;
    /// It recruits followers who are in sight within this many metres.
    Real<0, 200> range = 15;
    /// The metres from the leader to its soldiers' posts, before `radius_each` is added.
    Real<0, 50> radius = 1.5F;
    /// The metres that each soldier adds to `radius`.
    Real<0, 50> radius_each = 0.5F;
};
SORTIE_FIELDS(SquadDef, most, range, radius, radius_each);

SORTIE_ENUM(SightRule, any, required, forbidden);

inline constexpr std::size_t max_query_points = 64;

/// Where to stand or to hover: points in a band round a centre, filtered and then scored.
struct QueryDef {
    /// How many points are tried, spread evenly over the band.
    Whole<1, max_query_points> points = 16;
    /// The inner edge of the band, in level metres from the centre.
    Real<0, 200> least_range = 5;
    /// The outer edge of the band, in level metres from the centre.
    Real<0, 200> range = 15;
    /// For `FindAir`, the least height of a point above the centre, in metres.
    Real<0, 50> least_height = 2;
    /// For `FindAir`, the greatest height of a point above the centre, in metres.
    Real<0, 50> height = 5;
    /// Whether the centre must be in sight from a point, must be hidden, or may be either.
    SightRule sight = SightRule::required;
    /// A point must be this many metres from every ally.
    Real<0, 50> spacing = 2;
    /// A point must be this many metres from where the agent is.
    Real<0, 200> least_move = 0;
    /// The walk to a point is measured if the point is more than this many metres above or below
    /// the agent.
    Real<0, 200> level_difference = 1;
    /// A point is refused if its measured walk is longer than this many metres.
    Real<0, 1000> longest_walk = 30;
    /// The weight in the score of being near to where the agent is.
    Real<-100, 100> near = 1;
    /// The weight in the score of being in the middle of the band.
    Real<-100, 100> mid_band = 0;
    /// The weight in the score of cover: the level hides the point's lowest 0.6 m from the centre.
    Real<-100, 100> cover = 0;

    std::string fault() const {
        if (least_range > range) return "'least_range' must be at most 'range'";
        return least_height > height ? "'least_height' must be at most 'height'" : "";
    }
};
SORTIE_FIELDS(QueryDef, points, least_range, range, least_height, height, sight, spacing,
              least_move, level_difference, longest_walk, near, mid_band, cover);

}  // namespace sortie
