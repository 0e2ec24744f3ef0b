#pragma once

#include "shared/content/definitions.hpp"
#include "shared/core/entity.hpp"

namespace sortie {

struct AgentDef;

SORTIE_ENUM(Team, players, enemies, world);

constexpr Team opponents_of(Team team) {
    return team == Team::players ? Team::enemies : Team::players;
}

inline constexpr std::uint8_t no_seat = 255;

/// Names one player's record in a match's roster. Zero names none.
using RecordKey = std::uint32_t;

/// Who an agent is. Shots and fires carry a copy, so that credit outlives the agent.
struct Identity {
    EntityId entity;
    DefId<AgentDef> def;
    Team team = Team::world;
    std::uint8_t seat = no_seat;
    RecordKey record = 0;  ///< This player has the credit, even once the seat has changed hands.
};
SORTIE_FIELDS(Identity, entity, def, team, seat, record);

}  // namespace sortie
