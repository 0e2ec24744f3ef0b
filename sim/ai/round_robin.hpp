#pragma once

#include <algorithm>
#include <span>

#include "shared/core/entity.hpp"

namespace sortie {

/// Work that is rationed in each tick goes round in id order, so that no one starves.
struct RoundRobinBudget {
    EntityId last_served;
    std::int64_t served = 0;

    void serve(EntityId id, int amount = 1) {
        last_served = id;
        served += amount;
    }

    /// Calls `visit(row)` for each of a table's rows, from the one after the last served.
    template <class Visit>
    void go_round(std::span<const EntityId> ids, const Visit& visit) const {
        const auto first =
            static_cast<std::size_t>(std::ranges::upper_bound(ids, last_served) - ids.begin());
        for (std::size_t turn = first; turn < first + ids.size(); ++turn)
            visit(turn < ids.size() ? turn : turn - ids.size());
    }
};
SORTIE_FIELDS(RoundRobinBudget, last_served, served);

struct RoundRobinBudgets {
    RoundRobinBudget sight_rays;
    RoundRobinBudget path_searches;
    RoundRobinBudget air_searches;
    RoundRobinBudget queries;
};
SORTIE_FIELDS(RoundRobinBudgets, sight_rays, path_searches, air_searches, queries);

}  // namespace sortie
