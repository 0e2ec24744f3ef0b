#include "shared/rules/mode/errand.hpp"
#include "sim/ai/brains/thinker.hpp"
#include "sim/ai/navigation/edges.hpp"

namespace sortie {
namespace {

std::optional<AttackTarget> find_target(EntityId id, const World& world, const Content& content) {
    if (const Prop* prop = world.props.find(id))
        return target_of(content.prop[prop->def], prop->position);
    const Identity* agent = world.agents.find(id);
    if (agent == nullptr) return std::nullopt;
    const Body& body = world.bodies.at(id);
    return AttackTarget{content.agent[agent->def].body.at(body), flat(body.velocity)};
}

}  // namespace

bool Thinker::take_errand() {
    on_errand = self.seat != no_seat && is_errand(context.waypoint);
    return on_errand;
}

bool Thinker::wants_use_held() const {
    const Hands* hands = world.hands.find(id);
    return hands == nullptr || !hands->held || hands->task;
}

void Thinker::run_errand() {
    const Hands* hands = world.hands.find(id);
    ErrandRunner runner{.self = self,
                        .body = body,
                        .arsenal = world.arsenals.at(id),
                        .hands_full = hands != nullptr && hands->full(),
                        .subject = find_target(context.waypoint.subject, world, content),
                        .now = now};
    if (const Wall* wall = world.walls.find(context.waypoint.subject))
        runner.subject =
            target_of(context.stage.collision.fixtures()[wall->fixture].box, body.position);
    if (const auto enemy = mind.visible ? find_target(mind.target, world, content) : std::nullopt)
        runner.threat = enemy->shape.centre();
    const ErrandPlan plan = plan_errand(context.waypoint, runner, context.stage.collision, content);

    if (plan.goal && plan.direct) intent.move = normalised(flat(*plan.goal - body.position));
    if (plan.goal && !plan.direct) route.head_for(goal_on_navmesh(*plan.goal, context.caches.nav));
    intent.buttons.sprint &= plan.distant;
    intent.buttons.use =
        plan.use == UseButton::pressed || (plan.use == UseButton::working && wants_use_held());
    if (!plan.attack) return;
    aimed = true;
    intent.aim = plan.attack->aim;
    intent.focus = plan.attack->focus;
    intent.quarry = {};
    intent.weapon = plan.attack->weapon;
    intent.fire = plan.attack->fire;
    intent.buttons.melee = plan.attack->melee;
    intent.buttons.scope = plan.attack->scope;
    intent.buttons.sprint = intent.buttons.reload = false;
}

}  // namespace sortie
