#pragma once

#include <span>

#include "sim/command.hpp"
#include "sim/stage.hpp"
#include "sim/world.hpp"

namespace sortie {

/// Passes on the messages that clients sent, and those that autoplay sends in this tick.
void take_messages(World& world, Events& events, std::span<const Command> commands,
                   const Content& content);

/// Turns the actions that scripts left pending into events.
void release_pending(World& world, Events& events, const Content& content);

/// Ends the timers that are due.
void run_timers(GameScriptState& state, Events& events, Tick now);

/// Keeps each objective's countdown and position up to date.
void track_objectives(World& world, const Content& content);

/// Gives nothing for an entity that is gone.
std::optional<Vec3> position_of(EntityId entity, const World& world);

}  // namespace sortie
