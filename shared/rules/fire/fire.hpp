#pragma once

#include "shared/content/definitions.hpp"
#include "shared/core/quantised.hpp"
#include "shared/rules/agents/identity.hpp"

namespace sortie {

struct FireDef {
    Real<0.1, 50> radius = 1.5F;
    Seconds<0, 600> growth = 2;
    Seconds<0.01, 3600> duration = 6;
    Seconds<0.01, 60> pulse_interval = 0.5F;
    Real<0, 1e9> pulse_damage = 4;

    float radius_at(Tick age) const {
        if (age >= growth.ticks) return radius;
        return radius * static_cast<float>(age) / static_cast<float>(growth.ticks);
    }
};
SORTIE_FIELDS(FireDef, radius, growth, duration, pulse_interval, pulse_damage);

/// Something that stands in the level and burns. It blocks nothing.
struct SceneryDef {
    Ref<FireDef> burns_as;
    Real<0.05, 10> radius = 0.5F;
    Seconds<0.01, 3600> fuel = 10;
};
SORTIE_FIELDS(SceneryDef, burns_as, radius, fuel);

struct Ignition {
    EntityId host;
    Identity igniter;
};
SORTIE_FIELDS(Ignition, host, igniter);

/// Keyed by the fire's host, if it has one.
struct FireView {
    Point position;
    Fixed<8> radius;
    DefId<FireDef> def;
};
SORTIE_FIELDS(FireView, position, radius, def);

struct SceneryView {
    Point position;
    DefId<SceneryDef> def;
};
SORTIE_FIELDS(SceneryView, position, def);

}  // namespace sortie
