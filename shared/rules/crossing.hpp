#pragma once

#include "shared/rules/agent_def.hpp"
#include "shared/rules/agents/riding.hpp"

// How a route's link is crossed, by the controls that a player has. Enemies, autoplay and load-test
// bots all cross by these functions, and so by the same arcs.

namespace sortie {

/// Tells what the agent can make at that share of its speed.
LinkLimits link_limits_of(const AgentDef& def, float pace, const MatchRules& rules);

struct Crossing {
    std::uint32_t link = 0;    ///< This is zero while it is on none.
    bool left_ground = false;  ///< It has taken off, or has boarded.
    Ticks age = 0;
};
SORTIE_FIELDS(Crossing, link, left_ground, age);

struct Crosser {
    EntityId id;
    const AgentDef& def;
    const Body& body;
    const Agility& agility;
    const Traversal& traversal;
    FixtureId riding = no_fixture;
    float pace = 1;
    const Collision& level;
    const MatchRules& rules;
};

/// Tells whether it should begin the link now. Near a lift that is elsewhere, it is made to wait
/// and to call it.
bool approach_link(const Link& link, const Crosser& crosser, Intent& intent);

enum class CrossingResult : std::uint8_t { going, arrived, failed };

/// Sets the intent's move and jump for this tick.
CrossingResult cross_link(Crossing& crossing, const Link& link, const Crosser& crosser,
                          Intent& intent);

/// Stands still on a mover that is under way, and opens the doors that open on a use.
void mind_movers(const Crosser& crosser, Intent& intent);

}  // namespace sortie
