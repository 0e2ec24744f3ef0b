#pragma once

#include "shared/core/quantised.hpp"
#include "shared/rules/agents/damage.hpp"
#include "shared/rules/agents/factions.hpp"

namespace sortie {

/// A sphere that lasts, and acts at an interval on whoever is in it with no wall between.
struct AreaDef {
    /// Its radius, in metres.
    Real<0.1, 50> radius = 4;
    /// How long it lasts.
    Seconds<0.01, 3600> duration = 5;
    /// It acts at once, and then this often.
    Seconds<0.01, 60> interval = 0.5F;
    /// The damage that it deals each time to those in it whom the level does not hide.
    Real<0, 1e9> damage = 0;
    /// What it does each time besides its damage, such as healing.
    HitEffects effects;
    /// Whom it acts on, as seen by whoever made it.
    Affects affects = only_enemies;
    /// Whether it moves with its owner, and ends with them.
    bool follows = false;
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
