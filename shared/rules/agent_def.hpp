#pragma once

#include <optional>
#include <vector>

#include "shared/level/air_graph.hpp"
#include "shared/rules/agents/agility.hpp"
#include "shared/rules/agents/climbing/traversal.hpp"
#include "shared/rules/agents/health_def.hpp"
#include "shared/rules/agents/items.hpp"
#include "shared/rules/ai/brain_def.hpp"
#include "shared/rules/ai/flying_def.hpp"
#include "shared/rules/ai/senses_def.hpp"
#include "shared/rules/combat/aim/aim.hpp"
#include "shared/rules/combat/guard.hpp"
#include "shared/rules/combat/part_def.hpp"
#include "shared/rules/combat/weapons/arsenal.hpp"
#include "shared/rules/scene/usable.hpp"

namespace sortie {

struct FireDef;

/// A kind of player or NPC.
struct AgentDef {
    BodyDef body;
    Capabilities capabilities = every_capability;
    StaminaDef stamina;
    DashDef dash;
    ClimbDef climb;
    std::optional<FlyingDef> flying;  ///< For an NPC.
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
    std::vector<Ref<AbilityDef>>
        abilities;  ///< A player presses their buttons, and a brain scores them.
    std::optional<Name> faction;
    Derived<Faction> own_faction;

    std::string fault() const {
        if (flying && body.height > 2 * flyer_radius)
            return "a flyer's body may be 0.9 m high at most, and so needs a lower step_height";
        if (parts.size() > max_parts) return "an agent may have at most 8 parts";
        return std::ssize(weapons) > slots
                   ? "it has more weapons than slots, of which 4 is the most"
                   : "";
    }
};
SORTIE_FIELDS(AgentDef, body, capabilities, stamina, dash, climb, flying, health, poise, death,
              parts, burns_as, slots, weapons, equipment, aim, melee, block, hands, senses, brain,
              abilities, faction, own_faction);

}  // namespace sortie
