#pragma once

#include "shared/core/quantised.hpp"
#include "shared/level/shapes.hpp"
#include "shared/rules/agents/identity.hpp"

namespace sortie {

/// An agent as others see it, aim at it and bump into it. The server takes these from its history,
/// and a client from its snapshots.
struct Hitbox {
    EntityId id;
    Capsule shape;
    DefId<AgentDef> def;
    CoarseAngle yaw;
    Team team = Team::world;
    Faction faction;
};
SORTIE_FIELDS(Hitbox, id, shape, def, yaw, team, faction);

}  // namespace sortie
