#pragma once

#include "shared/level/ladders.hpp"
#include "shared/rules/agents/movement.hpp"

namespace sortie {

/// How an agent stands to a level's movers and jump pads. Any value in it is safe to step.
struct Ride {
    /// The agent meets the movers as they were at this tick. For a network player that is the
    /// tick on their screen, so that their client can predict it. Zero means none yet.
    Tick clock = 0;
    FixtureId mover = no_fixture;  ///< This one carries it.
    bool launched = false;         ///< A pad has thrown it, and it cannot steer until it lands.
};
SORTIE_FIELDS(Ride, clock, mover, launched);

/// Moves the agent's clock on towards `seen`, and carries it with the mover that is under it. One
/// that is `lagging` may have seen a tick twice or missed one, and so is eased there.
void ride_movers(Body& body, Ride& ride, Tick seen, bool lagging, const BodyDef& def,
                 const Collision& level, const MatchRules& rules);

/// Throws the body if it has come onto a pad, and gives true if it did.
bool take_jump_pad(Body& body, Ride& ride, std::span<const JumpPad> pads, const MatchRules& rules);

}  // namespace sortie
