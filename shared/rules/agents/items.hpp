#pragma once

#include <optional>
#include <vector>

#include "shared/core/quantised.hpp"
#include "shared/rules/maybe_id.hpp"

namespace sortie {

struct StatusDef;
struct WeaponDef;

/// Something that is used up by whoever walks over it, if it does them any good.
struct ItemDef {
    Real<0, 1e9> health = 0;
    Whole<0, 1000> magazines = 0;  ///< For each weapon, up to its reserve.
    std::optional<Ref<StatusDef>> status;
};
SORTIE_FIELDS(ItemDef, health, magazines, status);

/// With neither a weapon nor an item, it is the chance of nothing.
struct LootChoice {
    std::optional<Ref<WeaponDef>> weapon;
    std::optional<Ref<ItemDef>> item;
    Whole<1, 1'000'000> weight = 1;
};
SORTIE_FIELDS(LootChoice, weapon, item, weight);

struct LootDef {
    std::vector<LootChoice> choices;
};
SORTIE_FIELDS(LootDef, choices);

struct PickupRules {
    Real<0, 10> reach = 1.5F;       ///< From an agent's body.
    Seconds<0.01, 3600> life = 30;  ///< Of what is dropped.
    Whole<0, 10'000> most = 256;    ///< With more dropped, the oldest goes.
};
SORTIE_FIELDS(PickupRules, reach, life, most);

struct PickupView {
    Point position;
    MaybeId<WeaponDef> weapon;
    MaybeId<ItemDef> item;
};
SORTIE_FIELDS(PickupView, position, weapon, item);

}  // namespace sortie
