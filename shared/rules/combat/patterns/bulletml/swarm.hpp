#pragma once

#include "shared/core/fields.hpp"
#include "shared/rules/combat/patterns/bulletml/document.hpp"

// A running BulletML document, as plain data. X is right and Y is down; direction 0 is up and 90
// is right; speeds are units a frame.

namespace sortie::bulletml {

inline constexpr std::size_t max_call_depth = 128;
inline constexpr std::int64_t max_steps_per_frame = 250'000;
inline constexpr std::uint32_t max_bullets = 65'535;  ///< Fired in one run.

/// A value on its way from one number to another.
struct Ramp {
    double from = 0;
    double to = 0;
    std::int32_t start = 0;
    std::int32_t frames = 0;  ///< Zero when there is no change under way.
};
SORTIE_FIELDS(Ramp, from, to, start, frames);

/// A place in an action.
struct Cursor {
    std::uint32_t action = 0;
    std::uint32_t next = 0;
    std::int32_t repeats_left = 0;  ///< Of the statement at `next`.
    std::uint32_t first_param = 0;  ///< Its parameters are the thread's from here on.
    std::uint32_t params_end = 0;
};
SORTIE_FIELDS(Cursor, action, next, repeats_left, first_param, params_end);

/// One top action, or one bullet's actions.
struct Thread {
    static constexpr std::uint32_t no_bullet = ~0U;

    std::vector<Cursor> stack;
    std::vector<double> params;
    std::uint32_t bullet = no_bullet;  ///< The element whose actions it runs in turn.
    std::uint32_t next_action = 0;
    std::int32_t wake = 0;
    bool has_direction = false;  ///< For "sequence" to go on from.
    bool has_speed = false;
    double last_direction = 0;
    double last_speed = 0;
    Ramp direction;
    Ramp speed;
    Ramp drift_x;
    Ramp drift_y;
};
SORTIE_FIELDS(Thread, stack, params, bullet, next_action, wake, has_direction, has_speed,
              last_direction, last_speed, direction, speed, drift_x, drift_y);

struct Vec2d {
    double x = 0;
    double y = 0;
};
SORTIE_FIELDS(Vec2d, x, y);

struct Bullet {
    std::uint32_t serial = 0;  ///< 0 for the emitter, and from 1 in the order fired.
    std::int32_t ticks = 0;    ///< Its age, which the game counts.
    Vec2d position;
    Vec2d mark;   ///< Where the game last swept it to. A new bullet takes its parent's.
    Vec2d drift;  ///< A second velocity, which only accel changes.
    double direction = 0;
    double speed = 0;
    bool vanished = false;
    std::vector<Thread> threads;  ///< Empty if it has no actions, and so flies straight.

    Vec2d velocity() const;
};
SORTIE_FIELDS(Bullet, serial, ticks, position, mark, drift, direction, speed, vanished, threads);

SORTIE_ENUM(Overrun, none, call_depth, steps, bullets);

/// Which limit was passed, and the likely cause.
std::string explain(Overrun overrun);

/// What a frame is run under.
struct Surroundings {
    Vec2d target;
    double rank = 0.5;
    std::optional<double> fixed_rand;
};

struct FrameResult {
    bool took_aim = false;  ///< Without it, the frame would be the same for any target.
    std::int64_t steps = 0;
};

struct Swarm {
    std::vector<Bullet> bullets;  ///< By serial. Those that vanish stay until they are swept out.
    Random random;
    std::int32_t frame = 0;
    std::uint32_t fired = 0;
    Overrun overrun = Overrun::none;  ///< From then on no script runs, and the bullets fly on.

    /// Just the emitter, at rest at the origin.
    static Swarm start(const Document& script, Random random);

    FrameResult run_frame(const Document& script, const Surroundings& surroundings);

    void sweep_out() {
        std::erase_if(bullets, [](const Bullet& bullet) { return bullet.vanished; });
    }

    /// Whether no bullet will ever do anything but fly straight on.
    bool is_idle(const Document& script) const;
};
SORTIE_FIELDS(Swarm, bullets, random, frame, fired, overrun);

}  // namespace sortie::bulletml
