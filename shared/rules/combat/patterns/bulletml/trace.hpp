#pragma once

#include "shared/rules/combat/patterns/bulletml/swarm.hpp"

namespace sortie::bulletml {

struct Trace {
    std::uint32_t fired = 0;
    std::vector<Vec2d> bullets;  ///< Those that have not vanished, in the order fired.
};

/// Runs a script with no level, no lifetimes and a target that stands still. Each step and each
/// bullet moved is taken from `work`, and it ends early if that runs out.
/// Throws an InputError that names the file and the frame if the script passes a limit.
Trace trace(const Document& script, const std::string& file, int frames,
            const Surroundings& surroundings, Random random, std::int64_t* work = nullptr);

}  // namespace sortie::bulletml
