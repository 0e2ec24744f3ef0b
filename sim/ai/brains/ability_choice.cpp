#include "sim/ai/brains/ability_choice.hpp"

#include "shared/rules/combat/tags.hpp"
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
    const auto row = std::ranges::find_if(def_.brain.abilities, [&](const AbilityRow& rule) {
        return std::ranges::all_of(rule.tags.value, [&](AgentTag tag) {
            return has_tag(mind_.target, tag, world_, stage_.content);
        });
    });
    if (row != def_.brain.abilities.end()) std::ranges::for_each(row->choose, visit);
    ability_user(self_.entity, world_, stage_.content).for_each_ability(visit);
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
        case ScoreInput::ally_health: return least_ally_health();
        case ScoreInput::enemies_near: return enemies_near_target();
        case ScoreInput::distance: break;
    }
    return range_;
}

float AbilityScorer::least_ally_health() const {
    const Vec3 position = world_.bodies.at(self_.entity).position;
    float least = 1;
    crowd_.near({self_, Affects::of({Affected::self, Affected::allies}), stage_.content.match},
                position, ally_radius, [&](const BroadphaseProxy& ally) {
                    const float share = health_share(ally.id, world_, stage_.content);
                    if (share > 0 && distance(ally.shape.foot, position) <= ally_radius)
                        least = std::min(least, share);
                });
    return least;
}

float AbilityScorer::enemies_near_target() const {
    const Vec3 target = believed_position(mind_, world_.bodies);
    float count = 0;
    crowd_.near({self_, only_enemies, stage_.content.match}, target, huddle_radius,
                [&](const BroadphaseProxy& enemy) {
                    count += distance(enemy.shape.foot, target) <= huddle_radius ? 1 : 0;
                });
    return count;
}

AbilityScore AbilityScorer::appraise(DefId<AbilityDef> id) const {
    const auto near = [this](Affected whom, Vec3 centre, float radius, const auto& visit) {
        crowd_.near({self_, Affects::of({whom}), stage_.content.match}, centre, radius,
                    [&](const BroadphaseProxy& other) { visit(other.shape); });
    };
    return score_ability(
        id, ability_user(self_.entity, world_, stage_.content),
        {world_.agents.contains(mind_.target), mind_.visible, range_,
         world_.sights.at(self_.entity).aim.yaw, stage_.collision,
         [this](const Consideration& consideration) { return value_of(consideration); }, near});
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
