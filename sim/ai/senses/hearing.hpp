#pragma once

#include "sim/agents/awareness.hpp"
#include "sim/agents/health.hpp"

namespace sortie {

/// At most this many noises are heard in one tick: shouts first, and then the loudest.
inline constexpr std::size_t max_noises = 16;

struct HearingInputs {
    const Table<Identity>& agents;
    const Table<Body>& bodies;
    const Table<Health>& health;
    const Table<Arsenal>& arsenals;
};

/// Turns this tick's events into noises, and lets the unaware hear them and feel their wounds.
/// It needs the bodies of those who died in it.
void listen(Table<Awareness>& awareness, Events& events, const HearingInputs& inputs,
            const Content& content, Tick now);

}  // namespace sortie
