#pragma once

#include <vector>

#include "sim/events.hpp"

namespace sortie {

/// Emits the damage and the sparks of one tick's fires and blasts. Each of those may reach every
/// agent, so like blows are merged, and the events grow with the targets and not with the product.
class AreaHarm {
public:
    /// A target's first blows in a tick stay apart, each with its own source and direction.
    static constexpr std::size_t most_separate_blows = 8;

    /// Forgets the last tick.
    void clear();

    /// Past that number, a blow joins a like one that has the same player or team to credit.
    void hurt(Events& events, const Damage& blow);

    /// Only the first spark on a host is emitted, since the others would change nothing.
    void light(Events& events, EntityId host, const Identity& igniter);

private:
    struct Target {
        std::vector<std::size_t> blows;  // These index the tick's damage events.
        bool sparked = false;
    };

    Target& target_of(EntityId id);

    std::vector<Target> by_slot_;
    std::vector<std::uint32_t> touched_slots_;
};

}  // namespace sortie
