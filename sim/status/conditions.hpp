#pragma once

#include "shared/core/table.hpp"
#include "shared/rules/content.hpp"
#include "sim/damage/health.hpp"
#include "sim/events.hpp"
#include "sim/fire/burning.hpp"
#include "sim/interaction/hands.hpp"
#include "sim/melee/takedown.hpp"

namespace sortie {

struct Affliction {
    StatusBit status = 0;
    Tick until = 0;
};
SORTIE_FIELDS(Affliction, status, until);

/// An agent's timed statuses.
struct Afflictions {
    std::vector<Affliction> list;
};
SORTIE_FIELDS(Afflictions, list);

/// What else gives an agent a status, or ties its hands.
struct Plights {
    const Table<Health>& health;
    const Table<Fire>& fires;
    const Table<Hands>& hands;
    const Table<Takedown>& takedowns;
};

/// Takes in this tick's inflictions, and works out the condition that each agent is in for the
/// next. A status given twice lasts until the later end.
void update_conditions(Table<Condition>& conditions, Table<Afflictions>& afflictions,
                       const Events& events, const Plights& plights, const Content& content,
                       Tick now);

void admit_intents(Table<Intent>& intents, const Table<Identity>& agents,
                   const Table<Condition>& conditions, const Table<Arsenal>& arsenals,
                   const Table<Sights>& sights, const Content& content);

}  // namespace sortie
