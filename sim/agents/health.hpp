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

    bool downed() const { return bleeding > 0; }
};
SORTIE_FIELDS(Health, points, until_regeneration, spared, bleeding, downed_by, hardiness);

/// Regenerates the living, and bleeds the downed.
void recover(Table<Health>& health, Events& events, const Table<Identity>& agents,
             const Content& content);

/// The one path that all harm to agents takes. The blow that takes the last point has the credit.
void apply_damage(Table<Health>& health, Events& events, const Table<Identity>& agents,
                  const Content& content);

}  // namespace sortie
