#pragma once

#include <optional>

#include "shared/content/definitions.hpp"
#include "shared/core/quantised.hpp"

namespace sortie {

struct ItemDef;

struct HandsDef {
    Real<0, 10> reach = 2;  ///< From the eye.
    Real<0, 60> throw_speed = 14;
};
SORTIE_FIELDS(HandsDef, reach, throw_speed);

/// A lever, a terminal, a locker: something in the level that is used.
struct UsableDef {
    Seconds<0, 600> hold = 0;
    Seconds<0, 3600> cooldown = 1;
    Whole<0, 1'000'000> uses = 0;  ///< Zero has no limit.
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
