#pragma once

#include "shared/core/quantised.hpp"
#include "shared/rules/agents/damage.hpp"
#include "shared/rules/agents/factions.hpp"

namespace sortie {

/// A sphere that lasts, and acts at an interval on whoever is in it with no wall between.
struct AreaDef {
    Real<0.1, 50> radius = 4;
    Seconds<0.01, 3600> duration = 5;
    Seconds<0.01, 60> interval = 0.5F;
    Real<0, 1e9> damage = 0;
    HitEffects effects;
    Affects affects = only_enemies;
    bool follows = false;  ///< It moves with its owner, and ends with them.
};
SORTIE_FIELDS(AreaDef, radius, duration, interval, damage, effects, affects, follows);

struct AreaView {
    Point position;
    DefId<AreaDef> def;
    EntityId owner;
    Faction faction;
};
SORTIE_FIELDS(AreaView, position, def, owner, faction);

}  // namespace sortie
