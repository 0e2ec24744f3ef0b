#include "tools/bots/bot_abilities.hpp"

#include "shared/rules/combat/ability_score.hpp"
#include "shared/rules/combat/aim/lead.hpp"

namespace sortie {

namespace {

/// What a client knows of the inputs to a score.
struct BotView {
    const Round& round;
    std::span<const SeenAgent> agents;
    const SeenAgent& target;
    float recent_damage = 0;

    const OwnState& self = round.self();

    void near(Affected whom, Vec3 centre, float radius, const auto& visit) const {
        for (const SeenAgent& agent : agents) {
            const Relation relation = round.content().match.relation(self.identity, agent.status);
            if (!agent.gone && affected_as(relation) == whom &&
                agent.body.distance_to(centre) <= radius)
                visit(agent);
        }
    }

    float own_health() const {
        const AgentView* own = round.view().agents.find(self.identity.entity);
        return own ? share_of(own->status) : 1;
    }
    static float share_of(const AgentStatus& status) {
        return static_cast<float>(status.health_percent) / 100;
    }

    float value_of(const Consideration& consideration) const {
        // A client runs no script, and takes the top of such a consideration's range.
        if (consideration.function) return consideration.to;
        float value = 0;
        switch (consideration.input) {
            case ScoreInput::distance: return distance(self.body.position, target.body.foot);
            case ScoreInput::own_health: return own_health();
            case ScoreInput::target_health: return share_of(target.status);
            case ScoreInput::recent_damage: return recent_damage;
            case ScoreInput::minions: return static_cast<float>(self.caster.minions);
            case ScoreInput::ally_health:
                value = own_health();
                near(Affected::allies, self.body.position, ally_radius, [&](const SeenAgent& ally) {
                    if (ally.status.health_percent > 0)
                        value = std::min(value, share_of(ally.status));
                });
                break;
            case ScoreInput::enemies_near:
                near(Affected::enemies, target.body.foot, huddle_radius,
                     [&](const SeenAgent& /*enemy*/) { ++value; });
                break;
        }
        return value;
    }
};

MaybeId<AbilityDef> best_ability(const BotView& view, const AbilityUser& user) {
    const AbilityContext outlook{
        true,
        true,
        distance(user.body.position, view.target.body.foot),
        view.self.sights.aim.yaw,
        view.round.collision(),
        [&](const Consideration& consideration) { return view.value_of(consideration); },
        [&](Affected whom, Vec3 centre, float radius, const auto& visit) {
            view.near(whom, centre, radius, [&](const SeenAgent& agent) { visit(agent.body); });
        }};
    MaybeId<AbilityDef> best;
    float highest = 0;
    user.for_each_ability([&](DefId<AbilityDef> id) {
        if (!user.content.ability[id].button) return;
        const AbilityScore score = score_ability(id, user, outlook);
        if (score.objection != AbilityBlocker::none || score.score <= highest) return;
        best = MaybeId<AbilityDef>::of(id);
        highest = score.score;
    });
    return best;
}

}  // namespace

void BotAbilities::play(const Round& round, std::span<const SeenAgent> agents,
                        const SeenAgent* target, bool just_looked, Controls& controls) {
    const OwnState& self = round.self();
    const Content& content = round.content();
    controls.pack_buttons = 0;
    recent_damage_ +=
        std::max(std::exchange(last_health_, self.health) - self.health, 0.0F) -
        recent_damage_ / static_cast<float>(std::max(content.tactics.grudge.ticks, 1));
    if (target == nullptr || content.button.names.empty()) return;

    const AbilityUser user = round.abilities();
    MaybeId<AbilityDef> id =
        self.caster.clock <= self.caster.strikes ? self.caster.ability : MaybeId<AbilityDef>{};
    if (just_looked && !self.caster.ability)
        id = best_ability({round, agents, *target, recent_damage_}, user);
    if (!id) return;
    const AbilityDef& def = content.ability[*id];
    if (def.button && !self.caster.ability) controls.pack_buttons = 1U << def.button->id.raw;
    if (!def.projectile) return;

    const ProjectileDef& projectile = content.projectile[*def.projectile];
    const Vec3 eye = user.def.body.eye(self.body);
    // A player's arc comes down where their crosshair meets the level.
    const Vec3 point =
        projectile.arc ? target->body.foot
                       : lead_point(eye, target->body.centre(), flat(target->velocity), projectile);
    const Aim aim = Aim::along(point - eye);
    controls.yaw = static_cast<float>(aim.yaw.degrees());
    controls.pitch = static_cast<float>(aim.pitch.degrees());
    controls.fire = false;
}

}  // namespace sortie
