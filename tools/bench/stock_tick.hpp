#pragma once

#include <memory>

#include "sim/stage.hpp"

namespace sortie {

/// What the stock tick is given of one real tick, so that both do the same work.
struct StockInput {
    std::vector<Vec3> players;  ///< Their feet.
    std::vector<Launch> launches;
};

/// The yardstick: Detour and Bullet used as their samples use them. Agents are a dtCrowd with
/// medium avoidance, and capsules in a btCollisionWorld. Each casts a sight ray at 10 Hz, and each
/// projectile is one rayTest a tick. It has no brains, player movement, fire, history or hash.
class StockTick {
public:
    StockTick(const Stage& stage, std::span<const Vec3> agents, std::size_t players);
    ~StockTick();

    /// Gives new goals to the agents that need them. That is a brain's work, so it is not timed.
    void direct_agents();

    /// Scales the agents' top speed, so that they can be kept moving as much as the real ones.
    void scale_speed(float factor);

    void step(const StockInput& input);

    std::size_t agents() const;
    std::int64_t hits() const;
    std::size_t projectiles() const;
    /// The mean distance that an agent moved in the last step.
    double mean_stride() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sortie
