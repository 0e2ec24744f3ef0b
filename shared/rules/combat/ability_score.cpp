#include "shared/rules/combat/ability_score.hpp"

#include "shared/rules/combat/projectiles/pose.hpp"

namespace sortie {

namespace {

AbilityBlocker first_objection(DefId<AbilityDef> id, const AbilityUser& user,
                               const AbilityContext& outlook) {
    const AbilityDef& ability = user.content.ability[id];
    const AbilityBlocker own = user.objection(id);
    if (own == AbilityBlocker::unable) return own;
    if (!outlook.has_target) return AbilityBlocker::no_target;
    if (outlook.range < ability.least_range) return AbilityBlocker::too_near;
    if (outlook.range > ability.range) return AbilityBlocker::too_far;
    return ability.needs_sight && !outlook.sees_target ? AbilityBlocker::out_of_sight : own;
}

bool trace_passes(const TraceDef& trace, const AbilityUser& user, const AbilityContext& outlook) {
    const Pose pose =
        Pose::of(Vec3d::of(user.def.body.at(user.body).centre()), outlook.yaw.degrees(), 0);
    const Sweep shape{pose.place(Vec3d::of(trace.position)).rounded(),
                      pose.place(Vec3d::of(trace.to.value_or(trace.position))).rounded(),
                      trace.radius};
    const auto holds = [&](Affected whom) {
        bool found = false;
        outlook.near(whom, shape.at(0.5F), distance(shape.from, shape.to) / 2 + shape.radius,
                     [&](const Capsule& other) {
                         found = found || other.distance_to(shape.from) <= shape.radius ||
                                 (trace.to && cast_at(other, shape));
                     });
        return found;
    };
    const auto meets_wall = [&] {
        const Capsule ball{shape.from - up(shape.radius), shape.radius, 2 * shape.radius + 0.01F};
        return outlook.level.deepest_contact(ball) || (trace.to && outlook.level.cast(shape));
    };
    switch (trace.needs) {
        case TraceCondition::hostile: return holds(Affected::enemies);
        case TraceCondition::no_hostile: return !holds(Affected::enemies);
        case TraceCondition::ally: return holds(Affected::allies);
        case TraceCondition::no_ally: return !holds(Affected::allies);
        case TraceCondition::wall: return meets_wall();
        case TraceCondition::no_wall: break;
    }
    return !meets_wall();
}

}  // namespace

AbilityScore score_ability(DefId<AbilityDef> id, const AbilityUser& user,
                           const AbilityContext& outlook) {
    if (const AbilityBlocker objection = first_objection(id, user, outlook);
        objection != AbilityBlocker::none)
        return {id, objection};
    const AbilityDef& ability = user.content.ability[id];
    float score = ability.score;
    for (const Consideration& consideration : ability.considerations)
        score *= consideration.factor(outlook.value_of(consideration));
    if (score <= 0) return {id, AbilityBlocker::scored_zero};
    for (std::size_t trace = 0; trace < ability.traces.size(); ++trace) {
        if (!trace_passes(ability.traces[trace], user, outlook))
            return {id, AbilityBlocker::trace_failed, score, trace};
    }
    return {id, AbilityBlocker::none, score};
}

}  // namespace sortie
