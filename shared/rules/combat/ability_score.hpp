#pragma once

#include <functional>

#include "shared/rules/combat/caster.hpp"

// How an ability is scored, by a brain on the server and by a bot on its client alike.

namespace sortie {

/// Enemies are near a target if they are within this distance of it.
inline constexpr float huddle_radius = 5;
/// The health of allies counts within this distance.
inline constexpr float ally_radius = 10;

struct AbilityScore {
    DefId<AbilityDef> ability;
    AbilityBlocker objection = AbilityBlocker::none;
    float score = 0;
    std::size_t trace = 0;  ///< This is the index of the trace that failed.
};

/// What a chooser knows of its surroundings.
struct AbilityContext {
    bool has_target = false;
    bool sees_target = false;
    float range = 0;
    Angle yaw;
    const Collision& level;
    std::function<float(const Consideration&)> value_of;
    /// Visits at least the bodies within a radius of those agents, itself left out, that are so to
    /// it.
    std::function<void(Affected, Vec3 centre, float radius,
                       const std::function<void(const Capsule&)>&)>
        near;
};

AbilityScore score_ability(DefId<AbilityDef> id, const AbilityUser& user,
                           const AbilityContext& outlook);

}  // namespace sortie
