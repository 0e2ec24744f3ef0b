#pragma once

#include "shared/core/table.hpp"
#include "shared/rules/props/prop.hpp"
#include "sim/agents/crowd.hpp"
#include "sim/events.hpp"
#include "sim/stage.hpp"

namespace sortie {

struct Prop {
    DefId<PropDef> def;
    Vec3 position;
    EntityId carrier;
};
SORTIE_FIELDS(Prop, def, position, carrier);

/// Working memory, derived from the table.
struct PropCache {
    PresenceGrid grid;  ///< An upright capsule round each prop, as of the end of move_props.
};

/// A prop at rest, standing on `foot`.
inline Prop make_prop(DefId<PropDef> def, Vec3 foot, float /*yaw*/, const Content&) {
    return {def, foot};
}

/// How far along the sweep it meets the prop.
inline std::optional<float> cast_at(const Prop&, const Content&, const Sweep&) {
    return {};
}

/// Makes the agent the carrier of the prop that it looks at, if one is in reach and can be carried.
inline EntityId pick_up_prop(Table<Prop>&, const Identity&, Vec3 /*eye*/, Aim, float /*reach*/,
                             const Stage&) {
    return {};
}

/// Lets go of a carried prop. Whatever it then hurts is the thrower's doing.
inline void throw_prop(Prop& prop, const Identity&, Vec3 /*velocity*/) {
    prop.carrier = {};
}

inline void move_props(Table<Prop>&, PropCache&, Events&, const Table<Identity>&,
                       const Table<Body>&, const Table<Intent>&, const Crowd&, const Stage&, Tick) {
}

/// Applies this tick's damage that is aimed at props.
inline void damage_props(Table<Prop>&, Events&, const Content&, Tick) {}

inline PropView view_of(const Prop& prop) {
    return {Point::of(prop.position)};
}

}  // namespace sortie
