#include "shared/rules/combat/patterns/bulletml/swarm.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "shared/core/math.hpp"
#include "shared/rules/combat/patterns/bulletml/interpreter.hpp"

namespace sortie::bulletml {

Vec2d Bullet::velocity() const {
    const math::SinCos heading = math::sin_cos(math::radians(direction));
    return {heading.sin * speed + drift.x, -heading.cos * speed + drift.y};
}

std::string explain(Overrun overrun) {
    switch (overrun) {
        case Overrun::none: break;
        case Overrun::call_depth:
            return fmt::format(
                "actions are nested beyond the limit of {}; does one refer to itself without end?",
                max_call_depth);
        case Overrun::steps:
            return fmt::format(
                "one frame takes more than the limit of {} steps; does a <repeat> lack a <wait>, "
                "or do bullets multiply without end?",
                max_steps_per_frame);
        case Overrun::bullets:
            return fmt::format(
                "it fires more than the limit of {} bullets; does it fire without end?",
                max_bullets);
    }
    return "";
}

Swarm Swarm::start(const Document& script, Random random) {
    Swarm swarm{.bullets = {Bullet{}}, .random = random};
    for (const std::uint32_t action : script.top_actions) {
        swarm.bullets[0].threads.push_back({.stack = {Cursor{action}}});
    }
    return swarm;
}

FrameResult Swarm::run_frame(const Document& script, const Surroundings& surroundings) {
    FrameResult result;
    std::vector<Bullet> born;
    for (Bullet& bullet : bullets) {
        if (bullet.vanished) continue;
        for (Thread& thread : bullet.threads) {
            Interpreter{script, surroundings, *this, bullet, thread, born, result}.run();
        }
        if (bullet.vanished) continue;
        const Vec2d velocity = bullet.velocity();
        bullet.position = {bullet.position.x + velocity.x, bullet.position.y + velocity.y};
    }
    std::ranges::move(born, std::back_inserter(bullets));
    ++frame;
    return result;
}

bool Swarm::is_idle(const Document& script) const {
    const auto is_done = [&](const Thread& thread) {
        return thread.stack.empty() && !next_in_series(script, thread) &&
               thread.direction.frames == 0 && thread.speed.frames == 0 &&
               thread.drift_x.frames == 0 && thread.drift_y.frames == 0;
    };
    return overrun != Overrun::none || std::ranges::all_of(bullets, [&](const Bullet& bullet) {
               return std::ranges::all_of(bullet.threads, is_done);
           });
}

}  // namespace sortie::bulletml
