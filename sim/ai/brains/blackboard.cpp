#include "sim/ai/brains/thinker.hpp"

namespace sortie {

Value Thinker::read(const Argument& argument) const {
    if (argument.source == Source::literal) return argument.literal;
    if (argument.source == Source::board) return brain.board.at(argument.index);
    switch (static_cast<GameKey>(argument.index)) {
        case GameKey::self: return Value::of(id);
        case GameKey::target: return Value::of(mind.target);
        case GameKey::leader:
            return world.followers.contains(id) ? Value::of(world.followers.at(id).leader)
                                                : Value{};
        case GameKey::last_known:
            return mind.alertness == Alertness::idle
                       ? Value{}
                       : Value::of(believed_position(mind, world.bodies));
        case GameKey::home: return Value::of(brain.home);
        case GameKey::objective: break;
    }
    return self.team == Team::players && context.waypoint.errand != WaypointTask::none
               ? Value::of(context.waypoint.position.value())
               : Value{};
}

std::optional<Vec3> Thinker::place(const NodeCall& call, std::size_t port) const {
    const Value value = read(call.node.arguments[port]);
    if (value.kind == ValueKind::place) return value.place;
    const Body* other = world.bodies.find(value.agent);
    if (!other) return std::nullopt;
    return value.agent == mind.target ? believed_position(mind, world.bodies) : other->position;
}

Ticks Thinker::ticks(const NodeCall& call, std::size_t port) const {
    const double milliseconds = number(call, port);
    return milliseconds > 0
               ? std::max(math::round_to_int(milliseconds * content.match.tick_rate / 1000), 1)
               : 0;
}

bool Thinker::time_is_up(const NodeCall& call, std::size_t port) const {
    if (call.fresh()) start_timer(call);
    return std::cmp_greater_equal(static_cast<std::uint32_t>(now) - call.memory.mark,
                                  ticks(call, port));
}

}  // namespace sortie
