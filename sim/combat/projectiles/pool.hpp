#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "shared/rules/combat/patterns/bulletml_run.hpp"
#include "shared/rules/combat/projectiles/bouncing.hpp"
#include "shared/rules/combat/projectiles/homing_state.hpp"
#include "shared/rules/combat/projectiles/projectile.hpp"
#include "shared/rules/combat/strikes.hpp"
#include "shared/rules/content.hpp"
#include "shared/rules/match_rules.hpp"

namespace sortie {

/// What one projectile has gone through.
struct PierceRecord {
    std::uint32_t projectile = 0;
    std::vector<Piercing> passed;
};
SORTIE_FIELDS(PierceRecord, projectile, passed);

struct RunningBulletml {
    BulletmlRun run;
    std::vector<BulletmlUpdate> news;  ///< All of it, for a client that joins late.
};
SORTIE_FIELDS(RunningBulletml, run, news);

/// Every projectile in flight. For most, a launch is all the state there is; one that ends is
/// replaced by the last.
struct ProjectilePool {
    std::vector<Projectile> live;
    std::vector<HomingState> courses;  ///< Of those that home, by id.
    std::vector<PierceRecord> trails;  ///< Of those that have pierced something, by id.
    std::vector<RunningBulletml> scripts;
    std::uint32_t scripted = 0;  ///< Bullets that are still under a script's control.
    std::uint32_t next_id = 0;
    std::int64_t refused = 0;  ///< A full pool refuses the new shot, and those in flight fly on.
    std::vector<BounceState> bounces;  ///< Of those that survive walls, by id.

    /// Counts a refusal if there is no room for one more.
    bool admits(const MatchRules& rules) {
        if (std::cmp_less(live.size() + scripted, rules.max_projectiles.value)) return true;
        ++refused;
        return false;
    }

    const Projectile* add(const Launch& launch, const MatchRules& rules, Tick now) {
        return admits(rules) ? &live.emplace_back(Projectile{now, next_id++, launch}) : nullptr;
    }

    void remove(std::uint32_t slot);
    /// Drops what is kept about it beside its launch.
    void forget(std::uint32_t id);

    /// One that has none yet sets out along its launch, with no target.
    HomingState& course_of(const Projectile& projectile, const MatchRules& rules);
    const HomingState* find_course(std::uint32_t id) const;
    BounceState& bounce_of(const Projectile& projectile, const Content& content);
    /// Gives where it is as a tick ends.
    Vec3 position_of(const Projectile& projectile, Tick now, const Content& content) const;
    /// Gives its next step, if it homes or bounces.
    std::optional<Vec3> own_stride(std::uint32_t id) const;

    std::span<const Piercing> passed_by(std::uint32_t id) const;
    void pass(std::uint32_t id, Piercing piercing);

    using OutlastsLevel = FieldList<&ProjectilePool::next_id>;
};
SORTIE_FIELDS(ProjectilePool, live, courses, trails, scripts, scripted, next_id, refused, bounces);

}  // namespace sortie
