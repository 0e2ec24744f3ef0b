#include "shared/rules/combat/patterns/bulletml/interpreter.hpp"

#include <algorithm>
#include <cmath>

#include "shared/core/math.hpp"

namespace sortie::bulletml {
namespace {

double bounded(double value) {
    return std::clamp(value, -largest_value, largest_value);
}

/// Into [0, 360], with both ends left as they are.
double wrapped(double degrees) {
    if (degrees > 360) return degrees - 360 * std::ceil(degrees / 360 - 1);
    return degrees < 0 ? degrees + 360 * std::ceil(-degrees / 360) : degrees;
}

void follow(Ramp& ramp, double& value, std::int32_t frame) {
    if (ramp.frames == 0) return;
    if (frame - ramp.start >= ramp.frames) {
        value = ramp.to;
        ramp = {};
    } else {
        value = ramp.from + (ramp.to - ramp.from) / ramp.frames * (frame - ramp.start);
    }
}

}  // namespace

const Call* next_in_series(const Document& script, const Thread& thread) {
    if (thread.bullet == Thread::no_bullet) return nullptr;
    const std::vector<Call>& actions = script.bullets[thread.bullet].actions;
    return thread.next_action < actions.size() ? &actions[thread.next_action] : nullptr;
}

void Interpreter::run() {
    if (swarm.overrun != Overrun::none) return;
    follow(thread.direction, self.direction, swarm.frame);
    follow(thread.speed, self.speed, swarm.frame);
    follow(thread.drift_x, self.drift.x, swarm.frame);
    follow(thread.drift_y, self.drift.y, swarm.frame);
    if (swarm.frame < thread.wake) return;

    // A bullet's thread keeps one cursor that runs nothing, to hold the parameters it inherited.
    const std::size_t floor = thread.bullet == Thread::no_bullet ? 0 : 1;
    if (const Call* action = next_in_series(script, thread);
        action && thread.stack.size() == floor) {
        ++thread.next_action;
        enter(*action);
    }
    while (thread.stack.size() > floor && swarm.overrun == Overrun::none) {
        Cursor& cursor = thread.stack.back();
        const std::vector<Statement>& body = script.actions[cursor.action];
        if (cursor.next == body.size()) {
            thread.stack.pop_back();
            thread.params.resize(thread.stack.empty() ? 0 : thread.stack.back().params_end);
        } else if (swarm.frame < thread.wake) {
            return;
        } else if (++result.steps > max_steps_per_frame) {
            swarm.overrun = Overrun::steps;
        } else {
            execute(body[cursor.next]);
        }
    }
    if (thread.stack.size() == floor && !next_in_series(script, thread)) thread.stack.clear();
}

void Interpreter::execute(const Statement& statement) {
    Cursor& cursor = thread.stack.back();
    if (statement.verb == Verb::repeat) {
        if (cursor.repeats_left == 0) cursor.repeats_left = std::max(count_of(statement.count), 1);
        --cursor.repeats_left;
    }
    if (cursor.repeats_left == 0) ++cursor.next;

    switch (statement.verb) {
        case Verb::action:
        case Verb::repeat: enter(statement.call); break;
        case Verb::fire: fire(statement.call); break;
        case Verb::change_direction: change_direction(statement); break;
        case Verb::change_speed: change_speed(statement); break;
        case Verb::accel: accelerate(statement); break;
        case Verb::wait: thread.wake = swarm.frame + count_of(statement.count); break;
        case Verb::vanish: self.vanished = true; break;
    }
}

void Interpreter::enter(const Call& call) {
    if (thread.stack.size() >= max_call_depth) {
        swarm.overrun = Overrun::call_depth;
        return;
    }
    const Cursor caller = thread.stack.back();
    thread.stack.push_back({call.index, 0, 0, caller.first_param, caller.params_end});
    pass_params(call);
}

void Interpreter::pass_params(const Call& call) {
    if (!call.is_reference) return;
    const auto first = static_cast<std::uint32_t>(thread.params.size());
    for (const Expression& param : call.params) thread.params.push_back(value_of(param));
    thread.stack.back().first_param = first;
    thread.stack.back().params_end = static_cast<std::uint32_t>(thread.params.size());
}

void Interpreter::fire(const Call& call) {
    if (swarm.fired == max_bullets) {
        swarm.overrun = Overrun::bullets;
        return;
    }
    const Cursor caller = thread.stack.back();
    const FireElement& element = script.fires[call.index];
    const BulletElement& bullet = script.bullets[element.bullet.index];

    const auto read = [&](const Heading& heading) {
        if (heading.speed) speed_of(*heading.speed);
        if (!heading.direction) return;
        thread.last_direction = direction_of(*heading.direction);
        thread.has_direction = true;
    };
    pass_params(call);
    read(element.heading);
    pass_params(element.bullet);
    read(bullet.heading);
    if (!element.heading.speed && !bullet.heading.speed) thread.last_speed = 1;
    if (!element.heading.direction && !bullet.heading.direction) thread.last_direction = aim();
    thread.has_speed = thread.has_direction = true;

    Bullet& child = born.emplace_back(Bullet{.serial = ++swarm.fired,
                                             .position = self.position,
                                             .mark = self.mark,
                                             .direction = thread.last_direction,
                                             .speed = thread.last_speed});
    if (!bullet.actions.empty()) {
        Thread& own = child.threads.emplace_back();
        own.params.assign(thread.params.begin() + thread.stack.back().first_param,
                          thread.params.end());
        own.stack.push_back({.params_end = static_cast<std::uint32_t>(own.params.size())});
        own.bullet = element.bullet.index;
    }
    thread.stack.back() = caller;
    thread.params.resize(caller.params_end);
}

void Interpreter::change_direction(const Statement& statement) {
    const std::int32_t frames = count_of(statement.count);
    double change = 0;
    if (statement.amount.mode == Mode::sequence) {
        change = value_of(statement.amount.value) * frames;
    } else {
        const double direct = direction_of(statement.amount) - self.direction;
        const double round_the_back = direct > 0 ? direct - 360 : direct + 360;
        change = std::abs(direct) < std::abs(round_the_back) ? direct : round_the_back;
    }
    thread.direction = ramp(self.direction, self.direction + change, frames);
}

void Interpreter::change_speed(const Statement& statement) {
    const std::int32_t frames = count_of(statement.count);
    const double to = statement.amount.mode == Mode::sequence
                          ? self.speed + value_of(statement.amount.value) * frames
                          : speed_of(statement.amount);
    thread.speed = ramp(self.speed, to, frames);
}

void Interpreter::accelerate(const Statement& statement) {
    const std::int32_t frames = count_of(statement.count);
    const auto set = [&](Ramp& axis, double from, const std::optional<Amount>& amount,
                         double sign) {
        if (!amount) return;
        double to = sign * value_of(amount->value);
        if (amount->mode == Mode::sequence) to *= frames;
        axis = ramp(from, amount->mode == Mode::absolute ? to : from + to, frames);
    };
    const bool sideways = script.horizontal;
    set(thread.drift_x, self.drift.x, sideways ? statement.vertical : statement.horizontal, 1);
    set(thread.drift_y, self.drift.y, sideways ? statement.horizontal : statement.vertical,
        sideways ? -1 : 1);
}

double Interpreter::value_of(const Expression& expression) {
    const Cursor& cursor = thread.stack.back();
    result.steps += std::ssize(expression.terms);
    return expression.evaluate(
        {std::span{thread.params}.first(cursor.params_end).subspan(cursor.first_param),
         surroundings.rank, surroundings.fixed_rand ? &*surroundings.fixed_rand : nullptr,
         swarm.random});
}

std::int32_t Interpreter::count_of(const Expression& expression) {
    return static_cast<std::int32_t>(value_of(expression));
}

double Interpreter::direction_of(const Amount& amount) {
    const double value = value_of(amount.value);
    switch (amount.mode) {
        case Mode::aim: break;
        case Mode::absolute: return wrapped(script.horizontal ? value - 90 : value);
        case Mode::relative: return wrapped(self.direction + value);
        case Mode::sequence:
            return wrapped(thread.has_direction ? thread.last_direction + value : aim());
    }
    return wrapped(aim() + value);
}

double Interpreter::speed_of(const Amount& amount) {
    double speed = value_of(amount.value);
    if (amount.mode == Mode::relative) speed += self.speed;
    if (amount.mode == Mode::sequence) speed = thread.has_speed ? thread.last_speed + speed : 1;
    thread.has_speed = true;
    return thread.last_speed = bounded(speed);
}

double Interpreter::aim() {
    result.took_aim = true;
    const Vec2d target = surroundings.target;
    return math::degrees(math::atan2(target.x - self.position.x, self.position.y - target.y));
}

Ramp Interpreter::ramp(double from, double to, std::int32_t frames) const {
    return {from, bounded(to), swarm.frame, std::max(frames, 1)};
}

}  // namespace sortie::bulletml
