#pragma once

#include <memory>

#include "sim/match_setup.hpp"
#include "sim/step.hpp"

namespace sortie {

/// A world with what it needs to be stepped.
class Match {
public:
    /// Starts a new match on the stage's level. Throws InputError if that has nowhere to walk, or
    /// if a param or a script is at fault.
    Match(const std::shared_ptr<const Stage>& stage, const MatchSetup& setup);
    /// Continues from a world that was made in the same campaign.
    Match(const std::shared_ptr<const Stage>& stage, World world);

    // These are compiled once, since they touch every table.
    Match(Match&& other) noexcept;
    Match& operator=(Match&& other) noexcept;
    ~Match();

    /// Steps one tick. If that ends a level or wipes the team, the world is then built anew. Throws
    /// InputError if the next level cannot be loaded.
    void step(std::span<const Command> commands = {}, const PhaseObserver& observer = {},
              const HandlerObserver& handler_observer = {});
    /// Builds the level anew from the run's checkpoint.
    void restart();

    /// Gives the present level. References into it last until the match moves to another.
    std::shared_ptr<const Stage> stage() const { return stage_; }
    const Content& content() const { return stage_->content; }
    const World& world() const { return world_; }
    /// Gives the events of the last step.
    const Events& events() const { return events_; }
    std::uint64_t hash() const;
    /// Tells whether the match began from a saved world.
    bool resumed() const { return resumed_; }
    /// Gives the bytes that the pack's scripts hold.
    std::size_t script_memory() const { return caches_.scripts ? caches_.scripts->memory() : 0; }

    /// Lets a caller set a scene. Such a change is no command, so a replay would not hold it.
    World& edit() { return world_; }
    EntityId spawn(const SpawnRequest& request);
    /// Gives what a script needs in order to set a scene between two ticks.
    ScriptScene scene() { return {world_, events_, caches_.nav, *stage_}; }

    void prefetch(int wave) const;

private:
    /// Brings the collision and the navmesh in line with the doors, walls and movers of the world.
    void take_fixtures();

    std::shared_ptr<Stage> stage_;
    Caches caches_;
    World world_;
    Events events_;
    bool resumed_ = true;
};

}  // namespace sortie
