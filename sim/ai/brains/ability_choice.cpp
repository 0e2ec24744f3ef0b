#include "sim/ai/brains/ability_choice.hpp"

#include "shared/rules/ai/tags.hpp"
#include "shared/rules/combat/projectiles/pose.hpp"
#include "sim/ai/brains/facts.hpp"

namespace sortie {

AbilityScorer::AbilityScorer(EntityId agent, const World& world, const Crowd& crowd,
                             const Stage& stage, Scripts* scripts)
    : world_(world),
      crowd_(crowd),
      stage_(stage),
      scripts_(scripts),
      self_(world.agents.at(agent)),
      def_(stage.content.agent[self_.def]),
      mind_(world.awareness.at(agent)),
      range_(distance(world.bodies.at(agent).position, believed_position(mind_, world.bodies))) {}

template <class Visit>
void AbilityScorer::for_each_offered(const Visit& visit) const {
    const Tags tags = tags_of(mind_.target, world_);
    const auto row = std::ranges::find_if(def_.brain.abilities, [&](const AbilityRow& rule) {
        return (rule.tags.value & ~tags) == 0;
    });
    if (row != def_.brain.abilities.end()) std::ranges::for_each(row->choose, visit);
    if (const WeaponDef* weapon = world_.arsenals.at(self_.entity).weapon(stage_.content))
        std::ranges::for_each(weapon->abilities, visit);
}

AbilityBlocker AbilityScorer::filter(DefId<AbilityDef> id) const {
    const AbilityDef& ability = stage_.content.ability[id];
    const Caster& caster = world_.casters.at(self_.entity);
    const Capabilities blocked = world_.conditions.at(self_.entity).blocked;
    const bool cannot_run = blocked.has(Capability::move) || def_.flying;
    if (blocked.has(Capability::fire) || (ability.charge && cannot_run))
        return AbilityBlocker::unable;
    if (!world_.agents.contains(mind_.target)) return AbilityBlocker::no_target;
    if (range_ < ability.least_range) return AbilityBlocker::too_near;
    if (range_ > ability.range) return AbilityBlocker::too_far;
    if (ability.needs_sight && !mind_.visible) return AbilityBlocker::out_of_sight;
    if (world_.now < caster.ready_at(id)) return AbilityBlocker::cooling_down;
    if (ability.summon && caster.minions >= ability.summon->most)
        return AbilityBlocker::enough_minions;
    return AbilityBlocker::none;
}

float AbilityScorer::value_of(const Consideration& consideration) const {
    if (consideration.function)
        return scripts_->call_brain(consideration.function->text, self_.entity, false).number;
    switch (consideration.input) {
        case ScoreInput::own_health: return health_share(self_.entity, world_, stage_.content);
        case ScoreInput::target_health: return health_share(mind_.target, world_, stage_.content);
        case ScoreInput::recent_damage: return world_.engagements.at(self_.entity).recent_damage();
        case ScoreInput::minions:
            return static_cast<float>(world_.casters.at(self_.entity).minions);
        case ScoreInput::distance: break;
    }
    return range_;
}

bool AbilityScorer::passes(const TraceDef& trace) const {
    const Pose pose = Pose::of(Vec3d::of(def_.body.at(world_.bodies.at(self_.entity)).centre()),
                               world_.sights.at(self_.entity).aim.yaw.degrees(), 0);
    const Sweep shape{pose.place(Vec3d::of(trace.position)).rounded(),
                      pose.place(Vec3d::of(trace.to.value_or(trace.position))).rounded(),
                      trace.radius};
    const auto holds = [&](Team team) {
        bool found = false;
        crowd_[team].near(shape.at(0.5F), distance(shape.from, shape.to) / 2 + shape.radius,
                          [&](const BroadphaseProxy& other) {
                              if (found || other.id == self_.entity) return;
                              found = other.shape.distance_to(shape.from) <= shape.radius ||
                                      (trace.to && cast_at(other.shape, shape));
                          });
        return found;
    };
    const auto meets_wall = [&] {
        const Capsule ball{shape.from - up(shape.radius), shape.radius, 2 * shape.radius + 0.01F};
        return stage_.collision.deepest_contact(ball) || (trace.to && stage_.collision.cast(shape));
    };
    switch (trace.needs) {
        case TraceCondition::hostile: return holds(opponents_of(self_.team));
        case TraceCondition::no_hostile: return !holds(opponents_of(self_.team));
        case TraceCondition::ally: return holds(self_.team);
        case TraceCondition::no_ally: return !holds(self_.team);
        case TraceCondition::wall: return meets_wall();
        case TraceCondition::no_wall: break;
    }
    return !meets_wall();
}

AbilityScore AbilityScorer::appraise(DefId<AbilityDef> id) const {
    if (const AbilityBlocker objection = filter(id); objection != AbilityBlocker::none)
        return {id, objection};
    const AbilityDef& ability = stage_.content.ability[id];
    float score = ability.score;
    for (const Consideration& consideration : ability.considerations)
        score *= consideration.factor(value_of(consideration));
    if (score <= 0) return {id, AbilityBlocker::scored_zero};
    for (std::size_t trace = 0; trace < ability.traces.size(); ++trace) {
        if (!passes(ability.traces[trace])) return {id, AbilityBlocker::trace_failed, score, trace};
    }
    return {id, AbilityBlocker::none, score};
}

MaybeId<AbilityDef> AbilityScorer::choose() const {
    MaybeId<AbilityDef> best;
    float highest = 0;
    for_each_offered([&](DefId<AbilityDef> id) {
        const AbilityScore appraisal = appraise(id);
        if (appraisal.objection != AbilityBlocker::none || appraisal.score <= highest) return;
        best = MaybeId<AbilityDef>::of(id);
        highest = appraisal.score;
    });
    return best;
}

std::vector<AbilityScore> AbilityScorer::appraise_all() const {
    std::vector<AbilityScore> all;
    const auto is_new = [&](DefId<AbilityDef> id) {
        return std::ranges::count(all, id, &AbilityScore::ability) == 0;
    };
    for_each_offered([&](DefId<AbilityDef> id) {
        if (is_new(id)) all.push_back(appraise(id));
    });
    for (const AbilityRow& row : def_.brain.abilities) {
        for (const DefId<AbilityDef> id : row.choose) {
            if (is_new(id)) all.push_back({id, AbilityBlocker::not_for_target});
        }
    }
    // Its tree may also name some for itself.
    for (const TreeNode& node : def_.brain.compiled.value->nodes) {
        if (node.kind != NodeKind::cast && node.kind != NodeKind::bombing_run) continue;
        const DefId<AbilityDef> id = node.arguments[0].literal.id<AbilityDef>();
        if (is_new(id)) all.push_back(appraise(id));
    }
    return all;
}

}  // namespace sortie
