#pragma once

#include "shared/core/table.hpp"
#include "shared/core/tick.hpp"
#include "shared/rules/scene/prop.hpp"
#include "sim/agents/crowd.hpp"
#include "sim/events.hpp"
#include "sim/stage.hpp"

namespace sortie {

// The limits on a tick's work. What is over the first two waits for a later tick.
inline constexpr std::size_t max_moving_props = 64;
inline constexpr int max_prop_blasts = 16;
inline constexpr std::size_t max_prop_neighbours = 24;

/// The whole of a rigid body's state: Bullet's is built from this in each tick that it moves.
struct Prop {
    DefId<PropDef> def;
    Vec3 position;  ///< Of its centre.
    EntityId carrier;
    Orientation orientation;
    Vec3 velocity;
    Vec3 spin;  ///< About the world's axes, in radians a second.
    bool asleep = true;
    Ticks calm = 0;    ///< How long it has been nearly still.
    Ticks waited = 0;  ///< How long it has been kept from moving by max_moving_props.
    Identity mover;    ///< Who set it going. Forgotten when it sleeps.
    float health = 0;
    Ticks fuel = 0;
    Tick breaks_at = never;
    Identity breaker;

    void wake() {
        asleep = false;
        calm = 0;
    }

    /// The first cause stands, so a later hit neither takes the credit nor delays the end.
    void doom(Tick when, const Identity& by) {
        if (breaks_at != never) return;
        breaks_at = when;
        breaker = by;
    }
};
SORTIE_FIELDS(Prop, def, position, carrier, orientation, velocity, spin, asleep, calm, waited,
              mover, health, fuel, breaks_at, breaker);

/// Working memory, derived from the table.
struct PropCache {
    SpatialGrid grid;  ///< An upright capsule round each prop, as of the end of move_props.
    std::vector<std::pair<EntityId, Vec3>> indexed;  ///< What the grid was built from.
};

inline PropSolid solid_of(const Prop& prop, const Content& content) {
    return content.prop[prop.def].at(prop.position, prop.orientation);
}

/// A prop at rest, standing on `foot`.
Prop make_prop(DefId<PropDef> def, Vec3 foot, float yaw, const Content& content);

/// How far along the sweep it meets the prop. Zero if it starts inside.
inline std::optional<float> cast_at(const Prop& prop, const Content& content, const Sweep& sweep) {
    return cast_at(solid_of(prop, content), sweep);
}

/// Makes the agent the carrier of the prop that it looks at, if one is in reach and can be carried.
/// An agent carries one at most.
EntityId pick_up_prop(Table<Prop>& props, const Identity& agent, Vec3 eye, Aim aim, float reach,
                      const Stage& stage);

/// Lets go of a carried prop. Whatever it then hurts is the thrower's doing.
void throw_prop(Prop& prop, const Identity& thrower, Vec3 velocity);

/// Breaks the props whose time has come, and moves those that are awake.
void move_props(Table<Prop>& props, PropCache& cache, Events& events, const Table<Identity>& agents,
                const Table<Body>& bodies, const Table<Intent>& intents, const Crowd& crowd,
                const Stage& stage, Tick now);

/// Applies this tick's damage that is aimed at props. One that loses its health breaks in a later
/// tick, so a chain of blasts goes one link at a time.
void damage_props(Table<Prop>& props, Events& events, const Content& content, Tick now);

inline PropView view_of(const Prop& prop) {
    return {Point::of(prop.position), CoarseOrientation::of(prop.orientation), prop.def,
            prop.carrier};
}

}  // namespace sortie
