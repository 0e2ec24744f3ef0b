#include "sim/ai/brains/thinker.hpp"

namespace sortie {
namespace {

void press(Buttons& buttons, int which) {
    for_each_field<Buttons>(
        [&](std::string_view /*name*/, auto button) { buttons.*button |= which-- == 0; });
}

}  // namespace

bool Thinker::needs_ticket() const {
    const Identity* target = world.agents.find(mind.target);
    return self.team == Team::enemies && target != nullptr && target->seat != no_seat;
}

bool Thinker::has_ticket() const {
    return mind.target && (world.engagements.at(id).player || !needs_ticket());
}

bool Thinker::holds(const NodeCall& call) const {
    const auto& arguments = call.node.arguments;
    const auto named =
        static_cast<unsigned>(std::max(math::floor_to_int(arguments[0].literal.number), 0));
    switch (call.node.kind) {
        case NodeKind::always_success: return true;
        case NodeKind::has_target: return static_cast<bool>(mind.target);
        case NodeKind::sees_target: return mind.visible;
        case NodeKind::has_ticket: return has_ticket();
        case NodeKind::has_leader:
            return world.followers.contains(id) && world.followers.at(id).leader;
        case NodeKind::is_in_state: return to_number(mind.alertness) == named;
        case NodeKind::is_occupied: return world.conditions.at(id).blocked.has(Capability::move);
        case NodeKind::health_below: return health_share(id, world, content) < number(call, 0);
        case NodeKind::has_tag:
            return has_tag(read(arguments[1]).agent, static_cast<AgentTag>(named), world, content);
        case NodeKind::is_below: return number(call, 0) < number(call, 1);
        case NodeKind::chance: return world.random.brains.chance(number(call, 0));
        case NodeKind::in_range: {
            const std::optional<Vec3> there = place(call, 2);
            const float away = there ? distance(body.position, *there) : Box::huge;
            return away >= number(call, 1) && away <= number(call, 0);
        }
        default: return false;
    }
}

NodeStatus Thinker::call_script(const NodeCall& call) {
    const auto& arguments = call.node.arguments;
    const Name& function =
        def.brain.compiled.value->functions.at(math::floor_to_int(arguments[0].literal.number));
    const BrainAnswer answer = context.caches.scripts->call_brain(function.text, id, true);
    if (call.node.kind == NodeKind::lua_position) {
        if (answer.position) write(arguments[1], Value::of(*answer.position));
        return status_if(answer.position.has_value());
    }
    const bool runs = answer.running && call.node.kind == NodeKind::lua_action;
    return runs ? NodeStatus::running : status_if(answer.succeeded);
}

NodeStatus Thinker::run_leaf(const NodeCall& call) {
    const auto& arguments = call.node.arguments;
    const auto with_place = [&](const auto& action) {
        const std::optional<Vec3> there = place(call, 0);
        return there ? action(*there) : NodeStatus::failure;
    };
    const auto store = [&](std::size_t port, const Value& value) {
        write(arguments[port], value);
        return NodeStatus::success;
    };
    switch (call.node.kind) {
        case NodeKind::sleep:
            return time_is_up(call, 0) ? NodeStatus::success : NodeStatus::running;
        case NodeKind::set_blackboard: {
            const Value value = read(arguments[0]);
            return value.kind == ValueKind::unset ? NodeStatus::failure : store(1, value);
        }
        case NodeKind::unset_blackboard: return store(0, {});
        case NodeKind::set_number:
            return store(2, Value::of(std::clamp(number(call, 0) + number(call, 1), -1e9F, 1e9F)));
        case NodeKind::set_place:
            return with_place([&](Vec3 there) { return store(1, Value::of(there)); });
        case NodeKind::set_alert_profile:
            mind.profile = MaybeId<AlertDef>::of(arguments[0].literal.id<AlertDef>());
            return NodeStatus::success;
        case NodeKind::hold:
            press(intent.buttons, math::floor_to_int(arguments[0].literal.number));
            return NodeStatus::success;
        case NodeKind::face:
            return with_place([&](Vec3 there) {
                face(there + up(1));
                return NodeStatus::success;
            });
        case NodeKind::look_around:
            intent.aim = {Angle::of(intent.aim.yaw.degrees() + 90 * content.match.tick_seconds()),
                          {}};
            aimed = true;
            return time_is_up(call, 0) ? NodeStatus::success : NodeStatus::running;
        case NodeKind::move_to:
            return with_place(
                [&](Vec3 there) { return move_to(there, number(call, 1), number(call, 2)); });
        case NodeKind::strafe: return strafe(number(call, 0));
        case NodeKind::patrol: return patrol(call);
        case NodeKind::keep_formation: return keep_formation();
        case NodeKind::send_squad: return send_squad(call);
        case NodeKind::dodge: return dodge(call);
        case NodeKind::revive: return revive();
        case NodeKind::advance: return advance();
        case NodeKind::find_ground:
        case NodeKind::find_air: return find_place(call);
        case NodeKind::shoot: return shoot(call);
        case NodeKind::use_ability: return use_ability(call);
        case NodeKind::cast: return cast(call);
        case NodeKind::bombing_run: return bombing_run(call);
        case NodeKind::lua_condition:
        case NodeKind::lua_action:
        case NodeKind::lua_position: return call_script(call);
        default: return status_if(holds(call));
    }
}

}  // namespace sortie
