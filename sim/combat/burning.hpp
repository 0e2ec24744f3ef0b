#pragma once

#include "shared/core/tick.hpp"
#include "sim/agents/crowd.hpp"
#include "sim/combat/area_harm.hpp"
#include "sim/events.hpp"
#include "sim/scene/props/props.hpp"
#include "sim/stage.hpp"

namespace sortie {

/// A ball of harm. It is keyed by its host, so a thing holds at most one; a fire on the ground is
/// an entity of its own.
struct Fire {
    DefId<FireDef> def;
    Identity igniter;
    Vec3 position;
    Tick lit = 0;
    Tick next_pulse = 0;
    Tick expires = never;
    float scale = 1;  ///< Of its definition's radius. A hazard's marker may set another.
};
SORTIE_FIELDS(Fire, def, igniter, position, lit, next_pulse, expires, scale);

inline float radius_of(const Fire& fire, const Content& content, Tick now) {
    return content.fire[fire.def].radius_at(now - fire.lit) * fire.scale;
}

struct Scenery {
    DefId<SceneryDef> def;
    Vec3 position;
    Ticks fuel = 0;  ///< Without it, neighbours would keep each other alight for ever.
};
SORTIE_FIELDS(Scenery, def, position, fuel);

inline Capsule shape_of(const Scenery& thing, const Content& content) {
    const float radius = content.scenery[thing.def].radius;
    return {thing.position, radius, 2 * radius};
}

struct FireInputs {
    const Table<Identity>& agents;
    const Table<Body>& bodies;
};

/// Moves fires with their hosts and burns their fuel. At each pulse a fire hurts, and throws a
/// spark at, whatever it overlaps with no wall between.
void burn(Table<Fire>& fires, Table<Scenery>& scenery, Table<Prop>& props,
          SpatialGrid& scenery_grid, const PropCache& prop_cache, AreaHarm& harm, Events& events,
          const Crowd& crowd, const FireInputs& inputs, const Stage& stage, Tick now);

/// Turns sparks into fires. On a thing that already burns, a spark restarts the timer.
void ignite(Table<Fire>& fires, Entities& entities, Events& events, const Table<Scenery>& scenery,
            const Table<Prop>& props, const FireInputs& inputs, const Content& content, Tick now);

}  // namespace sortie
