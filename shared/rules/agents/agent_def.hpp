#pragma once

#include <optional>
#include <vector>

#include "shared/rules/agility/agility.hpp"
#include "shared/rules/aim/aim.hpp"
#include "shared/rules/brain/brain_def.hpp"
#include "shared/rules/damage/health_def.hpp"
#include "shared/rules/interaction/usable.hpp"
#include "shared/rules/inventory/arsenal.hpp"
#include "shared/rules/inventory/items.hpp"
#include "shared/rules/melee/guard.hpp"
#include "shared/rules/parts/part_def.hpp"
#include "shared/rules/senses/senses_def.hpp"
#include "shared/rules/traversal/traversal.hpp"

namespace sortie {

struct FireDef;

/// A kind of player or NPC.
struct AgentDef {
    BodyDef body;
    Abilities abilities = every_ability;
    StaminaDef stamina;
    DashDef dash;
    ClimbDef climb;
    HealthDef health;
    PoiseDef poise;
    DeathDef death;
    std::vector<PartDef> parts;
    std::optional<Ref<FireDef>> burns_as;  ///< Without it, the agent never catches fire.

    Whole<0, static_cast<double>(max_slots)> slots = max_slots;
    std::vector<Ref<WeaponDef>> weapons;
    std::vector<Ref<LootDef>> equipment;  ///< It draws once from each.
    AimDef aim;
    std::optional<MeleeDef> melee;
    BlockDef block;
    HandsDef hands;

    SensesDef senses;
    BrainDef brain;  ///< For a player, how autoplay fights.

    std::string fault() const {
        return std::ssize(weapons) > slots
                   ? "it has more weapons than slots, of which 4 is the most"
                   : "";
    }
};
SORTIE_FIELDS(AgentDef, body, abilities, stamina, dash, climb, health, poise, death, parts,
              burns_as, slots, weapons, equipment, aim, melee, block, hands, senses, brain);

}  // namespace sortie
