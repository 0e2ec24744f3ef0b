#pragma once

#include <functional>
#include <span>

#include "sim/agents/crowd.hpp"
#include "sim/combat/projectiles/flights.hpp"
#include "sim/command.hpp"
#include "sim/scripts.hpp"
#include "sim/stage.hpp"
#include "sim/world.hpp"

namespace sortie {

/// Working memory that is derived from the world. A fresh one gives the same results at any tick.
struct Caches {
    /// Throws InputError if the pack's scripts do not load.
    explicit Caches(const Stage& stage)
        : nav(stage.nav),
          air(stage.air, stage.collision),
          scripts(Scripts::load(*stage.campaign)) {}

    NavQuery nav;
    AirQuery air;
    Crowd crowd;
    TicketLedger tickets;
    Flights flights;
    FrameHashes frame_hashes;
    SpatialGrid scenery;
    PropCache props;
    AreaHarm area_harm;
    std::unique_ptr<Scripts> scripts;  ///< This is null if the pack has none.
};

/// Is called with each phase's name as it ends, so a benchmark can time it with no clock here.
using PhaseObserver = std::function<void(std::string_view phase)>;

/// Advances the world by one tick. `events` is left holding what happened in it.
void step(World& world, Events& events, Caches& caches, const Stage& stage,
          std::span<const Command> commands, const PhaseObserver& observer = {},
          const HandlerObserver& handler_observer = {});

}  // namespace sortie
