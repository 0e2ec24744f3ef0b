#pragma once

#include "shared/core/quantised.hpp"
#include "shared/rules/agents/identity.hpp"
#include "shared/rules/agents/movement.hpp"
#include "shared/rules/agents/status.hpp"
#include "shared/rules/ai/senses_def.hpp"
#include "shared/rules/maybe_id.hpp"

namespace sortie {

struct WeaponDef;

SORTIE_ENUM(Action, none, firing, switching, reloading, melee, blocking, dashing, climbing,
            takedown, carrying, telling, casting);

/// The part of an agent's view that changes only a few times in its life.
struct AgentLooks {
    MaybeId<WeaponDef> weapon;
    std::uint32_t statuses = 0;  ///< A bit for each of the first 32. StatusView has the rest.
    Stance stance = Stance::standing;
    bool scoped = false;
    bool lit = false;
    Alertness alertness = Alertness::idle;
    std::uint8_t suspicion = 0;  ///< Tenths of its meter, until it is alert.
    std::uint8_t teleports = 0;  ///< It changes when the agent is put somewhere else.
};
SORTIE_FIELDS(AgentLooks, weapon, statuses, stance, scoped, lit, alertness, suspicion, teleports);

/// The part that seldom changes, and so mostly costs one bit.
struct AgentStatus {
    DefId<AgentDef> def;
    Team team = Team::world;
    std::uint8_t seat = no_seat;
    std::uint8_t health_percent = 0;
    std::uint8_t broken_parts = 0;  ///< A bit for each.
    bool airborne = false;
    Action action = Action::none;
    std::uint8_t phase = 0;  ///< Quarters of the action that are done.
    AgentLooks looks;
    Faction faction;
    std::uint8_t shield_percent = 0;
};
SORTIE_FIELDS(AgentStatus, def, team, seat, health_percent, broken_parts, airborne, action, phase,
              looks, faction, shield_percent);

struct StatusStack {
    StatusBit status = 0;
    std::uint8_t stacks = 1;
};
SORTIE_FIELDS(StatusStack, status, stacks);

/// Only an agent with a status that its looks cannot tell has this: one of several stacks, or one
/// that comes late in the pack.
struct StatusView {
    Point position;
    std::vector<StatusStack> list;
};
SORTIE_FIELDS(StatusView, position, list);

/// What clients see of an agent.
struct AgentView {
    Point position;
    CoarseAngle yaw;
    CoarseAngle pitch;
    AgentStatus status;
};
SORTIE_FIELDS(AgentView, position, yaw, pitch, status);

}  // namespace sortie
