#pragma once

#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "sim/match.hpp"

namespace sortie {

/// Gives autoplay the first `bots` seats, and steps until the match is decided, or reaches
/// `last_tick`, or `after_step` gives false. That is told each step's commands.
inline void autoplay(Match& match, int bots, Tick last_tick,
                     const std::function<bool(std::span<const Command>)>& after_step) {
    const World& world = match.world();
    std::vector<Command> commands;
    for (std::uint8_t seat = 0; std::cmp_less(seat, world.seats.list.size()); ++seat) {
        const Control control = world.seats.list[seat].control;
        // In a resumed match it also stands in for whoever was there.
        if (control == Control::player || (control == Control::empty && std::cmp_less(seat, bots)))
            commands.push_back({CommandKind::autoplay, seat});
    }
    while (world.now < last_tick && world.score.outcome == Outcome::running) {
        match.step(commands);
        if (!after_step(commands)) return;
        commands.clear();
    }
}

}  // namespace sortie
