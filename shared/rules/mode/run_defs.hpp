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
    Real<0, 100> enemy_damage = 1;
    Real<0.01, 100> enemy_health = 1;
    Real<0.1, 10> encounter_size = 1;
};
SORTIE_FIELDS(DifficultyDef, enemy_damage, enemy_health, encounter_size);

/// What a join token may ask for.
struct LoadoutDef {
    std::optional<Ref<AgentDef>> agent;   ///< Instead of the match's `player`.
    std::vector<Ref<WeaponDef>> weapons;  ///< If there are any, instead of the agent's own.
    std::optional<Name> faction;          ///< Instead of the agent's own.
    Derived<Faction> own_faction;

    std::string fault() const {
        return weapons.size() > max_slots ? "a loadout has at most 4 weapons" : "";
    }
};
SORTIE_FIELDS(LoadoutDef, agent, weapons, faction, own_faction);

}  // namespace sortie
