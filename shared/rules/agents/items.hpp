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
    /// The health that it restores.
    Real<0, 1e9> health = 0;
    /// The magazines of rounds that it adds to each weapon, up to that weapon's `reserve`.
    Whole<0, 1000> magazines = 0;
    /// A status that it gives.
    std::optional<Ref<StatusDef>> status;
};
SORTIE_FIELDS(ItemDef, health, magazines, status);

/// With neither a weapon nor an item, it is the chance of nothing.
struct LootChoice {
    /// A weapon that this choice gives.
    std::optional<Ref<WeaponDef>> weapon;
    /// An item that this choice gives.
    std::optional<Ref<ItemDef>> item;
    /// The odds of this choice, against the weights of the others.
    Whole<1, 1'000'000> weight = 1;
};
SORTIE_FIELDS(LootChoice, weapon, item, weight);

struct LootDef {
    /// What may be drawn. A choice with neither a `weapon` nor an `item` is the chance of nothing.
    std::vector<LootChoice> choices;
};
SORTIE_FIELDS(LootDef, choices);

struct PickupRules {
    /// The metres from an agent's body within which it can take something.
    Real<0, 10> reach = 1.5F;
    /// How long a dropped thing stays. One that a marker placed stays until it is taken.
    Seconds<0.01, 3600> life = 30;
    /// With more dropped things than this, the oldest goes.
    Whole<0, 10'000> most = 256;
};
SORTIE_FIELDS(PickupRules, reach, life, most);

struct PickupView {
    Point position;
    MaybeId<WeaponDef> weapon;
    MaybeId<ItemDef> item;
};
SORTIE_FIELDS(PickupView, position, weapon, item);

}  // namespace sortie
