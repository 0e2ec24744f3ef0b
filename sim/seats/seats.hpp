#pragma once

#include <span>

#include "shared/core/table.hpp"
#include "sim/command.hpp"
#include "sim/events.hpp"

namespace sortie {

SORTIE_ENUM(Control, empty, player, autoplay);

struct Seat {
    Control control = Control::empty;
    EntityId agent;  ///< Null while it has none.
    Ticks respawn_in = 0;
    bool out = false;   ///< It died with no respawn left.
    Input input;        ///< The last one applied.
    Ticks silence = 0;  ///< Since then.
    std::int32_t kills = 0;
    std::int32_t deaths = 0;
};
SORTIE_FIELDS(Seat, control, agent, respawn_in, out, input, silence, kills, deaths);

struct Seats {
    std::vector<Seat> list;
    std::vector<Vec3> spawn_points;
    std::int32_t respawns_left = 0;
};
SORTIE_FIELDS(Seats, list, spawn_points, respawns_left);

/// Changes who holds each seat, and turns at most one input for each into its agent's intent.
void apply_commands(Seats& seats, Table<Intent>& intents, Events& events,
                    std::span<const Command> commands, const Content& content, Tick now);

/// Credits this tick's deaths, and asks for an agent for each seat that is due one.
void run_seats(Seats& seats, Events& events, const MatchRules& rules);

}  // namespace sortie
