#pragma once

#include <memory>

#include "sim/match_setup.hpp"
#include "sim/step.hpp"

namespace sortie {

/// A world with what it needs to be stepped.
class Match {
public:
    /// A new match. Throws InputError if the level's markers do not suit it or the pack.
    Match(std::shared_ptr<const Stage> stage, const MatchSetup& setup);
    /// Continues from a world that was made on the same stage.
    Match(std::shared_ptr<const Stage> stage, World world);

    void step(std::span<const Command> commands = {}, const PhaseObserver& observer = {}) {
        sortie::step(world_, events_, caches_, *stage_, commands, observer);
    }

    const std::shared_ptr<const Stage>& stage() const { return stage_; }
    const World& world() const { return world_; }
    /// What happened in the last step.
    const Events& events() const { return events_; }
    std::uint64_t hash() const;

    /// For setting a scene. A change made here is no command, so a replay would not hold it.
    World& edit() { return world_; }
    EntityId spawn(const SpawnRequest& request);

private:
    std::shared_ptr<const Stage> stage_;
    Caches caches_;
    World world_;
    Events events_;
};

}  // namespace sortie
