#pragma once

#include "shared/rules/brain/brain_def.hpp"
#include "shared/rules/damage/damage.hpp"
#include "shared/rules/movement/movement.hpp"
#include "shared/rules/parts/part_def.hpp"
#include "shared/rules/senses/senses_def.hpp"
#include "shared/rules/traversal/traversal.hpp"

namespace sortie {

struct FireDef;
struct WeaponDef;

/// A kind of player or NPC.
struct AgentDef {
    BodyDef body;
    ClimbDef climb;
    HealthDef health;
    std::vector<PartDef> parts;
    std::vector<Ref<WeaponDef>> weapons;
    std::optional<Ref<FireDef>> burns_as;  ///< Without it, the agent never catches fire.
    SensesDef senses;
    BrainDef brain;  ///< For a player, how autoplay fights.
};
SORTIE_FIELDS(AgentDef, body, climb, health, parts, weapons, burns_as, senses, brain);

}  // namespace sortie
