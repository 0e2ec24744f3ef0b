#pragma once

#include "shared/content/definitions.hpp"
#include "shared/core/quantised.hpp"
#include "shared/rules/agents/damage.hpp"
#include "shared/rules/scene/prop_solid.hpp"

namespace sortie {

struct BlastDef;
struct FireDef;

/// What a prop does to an agent that it flies into.
struct PropImpactDef {
    Real<0.5, 100> least_speed = 6;
    Real<0, 1e6> damage_per_speed = 1;
    HitEffects effects;
};
SORTIE_FIELDS(PropImpactDef, least_speed, damage_per_speed, effects);

/// A loose thing that tips, rolls, burns and breaks.
struct PropDef {
    PropShape shape = PropShape::box;
    Real<0.1, 10> width = 1;   ///< Of a cylinder or a ball, the diameter.
    Real<0.1, 10> height = 1;  ///< Not of a ball.
    Real<0.1, 10> depth = 1;   ///< Of a box.
    Real<0.1, 10'000> mass = 20;
    Real<0, 2> friction = 0.6F;
    Real<0, 0.9> bounce = 0.2F;
    Real<0, 1> rolling_resistance = 0.05F;
    Real<0, 1e6> nudge_force = 1200;  ///< Of a walker, in newtons.
    bool carriable = false;
    PropImpactDef impact;

    Real<0, 1e9> health = 0;  ///< At zero, no damage breaks it.
    Seconds<0, 60> fuse = 0;  ///< From losing its health to breaking.
    std::optional<Ref<BlastDef>> blast;

    std::optional<Ref<FireDef>> burns_as;  ///< Without it, the prop never catches fire.
    Seconds<0.01, 3600> fuel = 10;

    PropSolid at(Vec3 centre, Orientation orientation = {}) const {
        const Vec3 size{width, shape == PropShape::ball ? width : height,
                        shape == PropShape::box ? depth : width};
        return {shape, size / 2, centre, orientation};
    }
};
SORTIE_FIELDS(PropDef, shape, width, height, depth, mass, friction, bounce, rolling_resistance,
              nudge_force, carriable, impact, health, fuse, blast, burns_as, fuel);

struct PropView {
    Point position;  ///< Of its centre.
    CoarseOrientation orientation;
    DefId<PropDef> def;
    EntityId carrier;  ///< Lets a client draw it in the hands of an agent that it predicts.
};
SORTIE_FIELDS(PropView, position, orientation, def, carrier);

}  // namespace sortie
