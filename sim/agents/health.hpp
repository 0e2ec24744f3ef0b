#pragma once

#include "shared/core/table.hpp"
#include "shared/rules/content.hpp"
#include "sim/events.hpp"

namespace sortie {

struct Health {
    float points = 0;
    Ticks until_regeneration = 0;
    bool spared = false;  ///< It made its last stand in this tick, so a volley counts as one blow.
    Ticks bleeding = 0;   ///< How long it has left, if it is downed.
    Identity downed_by;
    float hardiness = 1;  ///< Divides all harm, for an enemy that a level makes tougher.
    float bonus = 0;      ///< Statuses add this to its full health.
    float shield = 0;
    Ticks until_recharge = 0;

    bool downed() const { return bleeding > 0; }
    float full(const HealthDef& def) const { return def.points + bonus; }
    float share(const HealthDef& def) const { return points / full(def); }
};
SORTIE_FIELDS(Health, points, until_regeneration, spared, bleeding, downed_by, hardiness, bonus,
              shield, until_recharge);

/// Where agents' statuses are.
struct StatusTables {
    const Table<Condition>& conditions;
    const Table<TimedStatuses>& afflictions;
    const Content& content;

    /// An agent that is gone has none.
    StatusSet of(EntityId agent) const {
        static constexpr Condition none;
        const Condition* condition = conditions.find(agent);
        return {condition ? *condition : none, afflictions.find(agent), content.status};
    }
};

/// Regenerates the health and the shields of the living, and bleeds the downed.
void recover(Table<Health>& health, Events& events, const Table<Identity>& agents,
             const StatusTables& statuses);

/// Applies the dealer's and the target's stats, and the target's resistances.
void modify_damage(Events& events, const Table<Identity>& agents, const StatusTables& statuses);

/// The one path that all harm to agents takes, with any healing that comes with a blow. The blow
/// that takes the last point has the credit.
void apply_damage(Table<Health>& health, Events& events, const Table<Identity>& agents,
                  const StatusTables& statuses);

}  // namespace sortie
