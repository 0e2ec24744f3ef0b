#pragma once

#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "sim/match.hpp"

namespace sortie {

/// Bots take these in turn, from seat to seat and on from seed to seed. So a mix holds over many
/// runs, and any one of them can be played again by its seed.
using LoadoutTurns = std::vector<DefId<LoadoutDef>>;

/// Gives the commands that hand autoplay the first `bots` seats.
inline std::vector<Command> autoplay_commands(const World& world, int bots,
                                              const LoadoutTurns& loadouts) {
    std::vector<Command> commands;
    for (std::uint8_t seat = 0; std::cmp_less(seat, world.seats.list.size()); ++seat) {
        const Control control = world.seats.list[seat].control;
        // In a resumed match it also stands in for whoever was there.
        if (control != Control::player &&
            (control != Control::empty || std::cmp_greater_equal(seat, bots)))
            continue;
        commands.push_back({CommandKind::autoplay, seat});
        if (const std::size_t count = loadouts.size(); count > 0) {
            const std::size_t runs_before = world.run.seed % count + count - 1;
            commands.back().choice =
                MaybeId<LoadoutDef>::of(loadouts[(runs_before * bots + seat) % count]).raw;
        }
    }
    return commands;
}

/// Gives autoplay the first `bots` seats, and steps until the match is decided, or reaches
/// `last_tick`, or `after_step` gives false. That is told each step's commands.
inline void autoplay(Match& match, int bots, const LoadoutTurns& loadouts, Tick last_tick,
                     const std::function<bool(std::span<const Command>)>& after_step) {
    const World& world = match.world();
    std::vector<Command> commands = autoplay_commands(world, bots, loadouts);
    while (world.now < last_tick && world.score.outcome == Outcome::running) {
        match.step(commands);
        if (!after_step(commands)) return;
        commands.clear();
    }
}

}  // namespace sortie
