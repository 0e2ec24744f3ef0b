#pragma once

#include "shared/rules/combat/patterns/bulletml/swarm.hpp"

namespace sortie::bulletml {

/// The next of a bullet's own actions, or null if it has begun them all.
const Call* next_in_series(const Document& script, const Thread& thread);

/// One thread's turn in one frame.
struct Interpreter {
    const Document& script;
    const Surroundings& surroundings;
    Swarm& swarm;
    Bullet& self;
    Thread& thread;
    std::vector<Bullet>& born;
    FrameResult& result;

    void run();

private:
    void execute(const Statement& statement);
    void enter(const Call& call);
    void fire(const Call& call);
    void change_direction(const Statement& statement);
    void change_speed(const Statement& statement);
    void accelerate(const Statement& statement);

    /// Makes a reference's parameters the ones in force.
    void pass_params(const Call& call);
    double value_of(const Expression& expression);
    std::int32_t count_of(const Expression& expression);
    double direction_of(const Amount& amount);
    double speed_of(const Amount& amount);
    double aim();
    Ramp ramp(double from, double to, std::int32_t frames) const;
};

}  // namespace sortie::bulletml
