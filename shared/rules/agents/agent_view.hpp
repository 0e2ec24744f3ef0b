#pragma once

#include "shared/core/quantised.hpp"
#include "shared/rules/agents/identity.hpp"

namespace sortie {

SORTIE_ENUM(Action, none, firing, switching);

/// The part of an agent's view that seldom changes, and so mostly costs one bit.
struct AgentStatus {
    DefId<AgentDef> def;
    Team team = Team::world;
    std::uint8_t seat = no_seat;
    std::uint8_t health_percent = 0;
    std::uint8_t weapon = 0;
    std::uint8_t broken_parts = 0;  ///< A bit for each.
    bool airborne = false;
    Action action = Action::none;
    std::uint8_t phase = 0;  ///< Quarters of the action that are done.
};
SORTIE_FIELDS(AgentStatus, def, team, seat, health_percent, weapon, broken_parts, airborne, action,
              phase);

/// What clients see of an agent.
struct AgentView {
    Point position;
    CoarseAngle yaw;
    CoarseAngle pitch;
    AgentStatus status;
};
SORTIE_FIELDS(AgentView, position, yaw, pitch, status);

}  // namespace sortie
