#pragma once

#include "sim/inventory/inventory.hpp"
#include "sim/projectiles/flights.hpp"
#include "sim/props/props.hpp"

namespace sortie {

// One button does the first of these that it can: throw, catch, revive, use an object, take a
// weapon, lift a prop.

struct Usable {
    DefId<UsableDef> def;
    Vec3 position;
    std::int32_t uses = 0;
    Tick ready_at = 0;
    bool barred = false;  ///< By the level's scripts.

    bool ready(const UsableDef& rules, Tick now) const {
        return !barred && now >= ready_at && (rules.uses == 0 || uses < rules.uses);
    }
};
SORTIE_FIELDS(Usable, def, position, uses, ready_at, barred);

/// What interaction may read.
struct Users {
    const Table<Identity>& agents;
    const Table<Body>& bodies;
    const Table<Intent>& intents;
};

/// Throws what is held on a press. Empty hands catch while held out.
void throw_and_catch(Table<Hands>& hands, Table<Prop>& props, ProjectilePool& pool,
                     Flights& flights, Events& events, const Users& users, const Stage& stage,
                     Tick now);

void revive_teammates(Table<Hands>& hands, Table<Health>& health, Events& events,
                      const Users& users, const Stage& stage);

void use_objects(Table<Hands>& hands, Table<Usable>& usables, const Takers& takers, Events& events,
                 const Users& users, const Stage& stage, Tick now);

void lift_props(Table<Hands>& hands, Table<Prop>& props, Events& events, const Users& users,
                const Stage& stage);

/// Those who were interrupted in this tick let go of what they held.
void fumble(Table<Hands>& hands, Table<Prop>& props, const Events& events, const Users& users);

}  // namespace sortie
