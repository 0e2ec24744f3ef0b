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
    /// Its size, and how it walks and jumps.
    BodyDef body;
    /// What it can do, before statuses and its weapon add to that or block it.
    Capabilities capabilities = every_capability;
    /// What it pays to sprint, jump and dash.
    StaminaDef stamina;
    /// Its dash: a burst of speed that cannot be steered.
    DashDef dash;
    /// How it climbs obstacles and ladders, and which links its routes take.
    ClimbDef climb;
    /// Makes an NPC a flyer, whose body may be 0.9 m high at most.
    std::optional<FlyingDef> flying;
    /// How much harm it can take, and how it recovers.
    HealthDef health;
    /// How hard it is to interrupt and to stun.
    PoiseDef poise;
    /// What it does and drops as it dies.
    DeathDef death;
    /// Up to 8 boxes that turn with it and meet projectiles, such as a shield or a weak spot.
    std::vector<PartDef> parts;
    /// The fire that it burns as. Without this, it never catches fire.
    std::optional<Ref<FireDef>> burns_as;

    /// How many weapons it can carry.
    Whole<0, static_cast<double>(max_slots)> slots = max_slots;
    /// The weapons that it starts with.
    std::vector<Ref<WeaponDef>> weapons;
    /// Loot tables, from each of which it draws once as it spawns. A weapon goes in a free slot,
    /// and an item is carried until it dies.
    std::vector<Ref<LootDef>> equipment;
    /// How far it looks, how its aim is assisted and how well it shoots.
    AimDef aim;
    /// Its melee swing. Without this it cannot swing, unless its weapon has one. `melee = {}` gives
    /// the defaults.
    std::optional<MeleeDef> melee;
    /// Its block, which weakens shots and melee from in front.
    BlockDef block;
    /// How far it reaches, and how hard it throws.
    HandsDef hands;

    /// How it notices opponents.
    SensesDef senses;
    /// How it behaves as an NPC, or as a player on autoplay.
    BrainDef brain;
    /// The abilities that it always has. A player presses their buttons, and a brain scores them.
    std::vector<Ref<AbilityDef>> abilities;
    /// Its faction. Without this, a player is in `players` and an NPC in `enemies`.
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
