#pragma once

#include "shared/core/table.hpp"
#include "sim/events.hpp"

namespace sortie {

struct Health {
    float points = 0;
};
SORTIE_FIELDS(Health, points);

/// The one path that all harm takes. The blow that takes the last point has the credit.
void apply_damage(Table<Health>& health, Events& events, const Table<Identity>& agents,
                  const Content& content);

}  // namespace sortie
