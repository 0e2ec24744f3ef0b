#pragma once

#include <optional>
#include <vector>

#include "shared/content/definitions.hpp"
#include "shared/core/fields.hpp"
#include "shared/rules/agents/identity.hpp"
#include "shared/rules/combat/weapons/arsenal.hpp"

namespace sortie {

struct AgentDef;
struct WeaponDef;

/// Each is a multiplier.
struct DifficultyDef {
    /// Multiplies the damage that enemies deal to the players' team.
    Real<0, 100> enemy_damage = 1;
    /// Divides the damage that enemies take.
    Real<0.01, 100> enemy_health = 1;
    /// Multiplies an encounter's quotas, its wave size and its limits on those alive.
    Real<0.1, 10> encounter_size = 1;
};
SORTIE_FIELDS(DifficultyDef, enemy_damage, enemy_health, encounter_size);

/// What a join token may ask for.
struct LoadoutDef {
    /// The player's agent, in place of `[match] player`.
    std::optional<Ref<AgentDef>> agent;
    /// Up to 4 weapons, in place of the agent's own. With none, it keeps its own.
    std::vector<Ref<WeaponDef>> weapons;
    /// The player's faction, in place of the agent's own.
    std::optional<Name> faction;
    Derived<Faction> own_faction;

    std::string fault() const {
        return weapons.size() > max_slots ? "a loadout has at most 4 weapons" : "";
    }
};
SORTIE_FIELDS(LoadoutDef, agent, weapons, faction, own_faction);

}  // namespace sortie
