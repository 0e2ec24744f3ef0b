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
    /// It does no harm below this speed towards the agent, in m/s.
    Real<0.5, 100> least_speed = 6;
    /// The impact damage for each m/s of its speed towards the agent.
    Real<0, 1e6> damage_per_speed = 1;
    /// What the hit does besides its damage.
    HitEffects effects;
};
SORTIE_FIELDS(PropImpactDef, least_speed, damage_per_speed, effects);

/// A loose thing that tips, rolls, burns and breaks.
struct PropDef {
    /// Its shape. A cylinder stands upright.
    PropShape shape = PropShape::box;
    /// Its width in metres, which is the diameter of a cylinder or a ball.
    Real<0.1, 10> width = 1;
    /// The height of a box or a cylinder, in metres.
    Real<0.1, 10> height = 1;
    /// The depth of a box, in metres.
    Real<0.1, 10> depth = 1;
    /// Its mass in kilograms, which is spread evenly.
    Real<0.1, 10'000> mass = 20;
    /// Its coefficient of friction. Between two props, the square root of the product of theirs
    /// counts.
    Real<0, 2> friction = 0.6F;
    /// The most of its speed that it keeps in an impact above 1.5 m/s. Between two props, the
    /// lesser counts.
    Real<0, 0.9> bounce = 0.2F;
    /// How quickly it stops rolling. In contact, its spin slows by this × gravity / R rad/s², where
    /// R is the distance to its farthest point.
    Real<0, 1> rolling_resistance = 0.05F;
    /// The newtons with which an agent that walks into it pushes it, up to the agent's own speed.
    /// Below friction × mass × gravity, it does not slide.
    Real<0, 1e6> nudge_force = 1200;
    /// Whether an agent can lift it and throw it.
    bool carriable = false;
    /// What it does to an agent that it flies into.
    PropImpactDef impact;

    /// The damage, of any type, that breaks it. At 0, no damage does.
    Real<0, 1e9> health = 0;
    /// The time from losing its health to breaking, which is at least a tick.
    Seconds<0, 60> fuse = 0;
    /// The blast that it makes as it breaks.
    std::optional<Ref<BlastDef>> blast;

    /// The fire that it burns as. Without this, it never catches fire.
    std::optional<Ref<FireDef>> burns_as;
    /// How long it can burn, over all its fires, before it breaks.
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
