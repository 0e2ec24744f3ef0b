#pragma once

#include "shared/rules/content.hpp"
#include "shared/rules/projectiles/flight.hpp"
#include "sim/events.hpp"

namespace sortie {

/// Every projectile in flight. A launch is all the state that one has; one that ends is replaced
/// by the last.
struct ProjectilePool {
    std::vector<Projectile> live;
    std::uint32_t next_id = 0;
    std::int64_t refused = 0;  ///< A full pool refuses the new shot, and those in flight fly on.

    const Projectile* add(const Launch& launch, const MatchRules& rules, Tick now) {
        if (std::cmp_greater_equal(live.size(), rules.max_projectiles.value)) {
            ++refused;
            return nullptr;
        }
        return &live.emplace_back(Projectile{now, next_id++, launch});
    }
};
SORTIE_FIELDS(ProjectilePool, live, next_id, refused);

inline void launch_projectiles(ProjectilePool& pool, Events& events, const Content& content,
                               Tick now) {
    for (const Shot& shot : events.shot) {
        if (const Projectile* added = pool.add(launch_of(shot, content), content.match, now))
            events.launch.push_back(*added);
    }
}

}  // namespace sortie
