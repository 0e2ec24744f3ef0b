#pragma once

#include <string>
#include <vector>

#include "tools/bench/autoplay.hpp"

namespace sortie {

struct GameBenchPlan {
    MatchSetup setup;  ///< Autoplay takes every seat.
    LoadoutTurns loadouts;
    Tick last_tick = 0;
};

struct HandlerFigures {
    std::string handler;
    std::int64_t calls = 0;
    double us_per_call = 0;
    double ms_per_tick = 0;
    double share = 0;  ///< This is its part of the whole tick.
};
SORTIE_FIELDS(HandlerFigures, handler, calls, us_per_call, ms_per_tick, share);

struct GameBenchFigures {
    Tick ticks = 0;
    Outcome outcome = Outcome::running;
    double cpu_ms_per_tick = 0;
    double cpu_ms_p99 = 0;
    double script_ms_per_tick = 0;
    double script_share = 0;
    double clock_us = 0;  ///< Reading the clock adds this to a timed stretch, so it is taken off.
    std::size_t script_bytes_start = 0;
    std::size_t script_bytes_peak = 0;
    std::size_t script_bytes_end = 0;
    std::int64_t script_errors = 0;
    std::string hash;
    std::vector<HandlerFigures> handlers;  ///< The costliest comes first.
};
SORTIE_FIELDS(GameBenchFigures, ticks, outcome, cpu_ms_per_tick, cpu_ms_p99, script_ms_per_tick,
              script_share, clock_us, script_bytes_start, script_bytes_peak, script_bytes_end,
              script_errors, hash, handlers);

/// Times a pack's own game in this thread's CPU time. The match is played twice, in turns: once to
/// time whole ticks with their hashes, and once to time the handlers. Throws InputError.
GameBenchFigures run_game_bench(const std::shared_ptr<const Stage>& stage,
                                const GameBenchPlan& plan);

}  // namespace sortie
