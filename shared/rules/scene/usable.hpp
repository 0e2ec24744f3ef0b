#pragma once

#include <optional>

#include "shared/content/definitions.hpp"
#include "shared/core/quantised.hpp"

namespace sortie {

struct ItemDef;

struct HandsDef {
    /// The metres from its eye within which it can revive, use, lift and catch what is in sight.
    Real<0, 10> reach = 2;
    /// The speed at which it throws a prop, in m/s. Its own velocity is added.
    Real<0, 60> throw_speed = 14;
};
SORTIE_FIELDS(HandsDef, reach, throw_speed);

/// A lever, a terminal, a locker: something in the level that is used.
struct UsableDef {
    /// How long a player must hold `use`. At 0 a press is enough.
    Seconds<0, 600> hold = 0;
    /// The time from one use until it can be used again.
    Seconds<0, 3600> cooldown = 1;
    /// How many times it can be used. At 0 there is no limit.
    Whole<0, 1'000'000> uses = 0;
    /// An item that its user gets.
    std::optional<Ref<ItemDef>> gives;
};
SORTIE_FIELDS(UsableDef, hold, cooldown, uses, gives);

struct UsableView {
    Point position;
    DefId<UsableDef> def;
    bool ready = false;
};
SORTIE_FIELDS(UsableView, position, def, ready);

}  // namespace sortie
