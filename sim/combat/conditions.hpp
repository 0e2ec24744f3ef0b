#pragma once

#include "shared/core/table.hpp"
#include "shared/rules/content.hpp"
#include "sim/agents/hands.hpp"
#include "sim/agents/health.hpp"
#include "sim/combat/burning.hpp"
#include "sim/combat/takedown.hpp"
#include "sim/events.hpp"

namespace sortie {

/// What else gives an agent a status, or ties its hands.
struct StatusInputs {
    const Table<Health>& health;
    const Table<Fire>& fires;
    const Table<Hands>& hands;
    const Table<Takedown>& takedowns;
};

/// Takes in this tick's inflictions, and works out the condition that each agent is in for the
/// next.
void update_conditions(Table<Condition>& conditions, Table<TimedStatuses>& afflictions,
                       const Events& events, const StatusInputs& inputs, const Content& content);

}  // namespace sortie
