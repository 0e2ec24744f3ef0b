#pragma once

#include <algorithm>
#include <span>

#include "shared/core/table.hpp"
#include "shared/rules/combat/weapons/arsenal.hpp"
#include "sim/command.hpp"
#include "sim/events.hpp"
#include "sim/mode/parked_agent.hpp"
#include "sim/mode/player_model.hpp"
#include "sim/mode/roster.hpp"
#include "sim/mode/run.hpp"

namespace sortie {

SORTIE_ENUM(Control, empty, player, autoplay);

/// What a player had at the last checkpoint, or at the end of the last level.
struct Kit {
    bool packed = false;
    std::array<Gear, max_slots> weapons;
    float health = 0;             ///< Zero means full health.
    MaybeId<LoadoutDef> loadout;  ///< The weapons and the health are those of this loadout.
};
SORTIE_FIELDS(Kit, packed, weapons, health, loadout);

/// Each tick that an agent waits for a late input takes this many inputs to earn back.
inline constexpr std::int32_t inputs_per_wait = 10;

/// When its player leaves, a seat keeps everything but who holds it, so leaving gains nothing.
struct Seat {
    Control control = Control::empty;
    EntityId agent;  ///< This is null while the seat has no agent.
    Ticks respawn_in = 0;
    bool out = false;          ///< Its agent died with no respawn left.
    Input input;               ///< This is the last input that was applied.
    Ticks silence = 0;         ///< This counts the ticks since that input.
    std::uint16_t record = 0;  ///< This indexes the roster, unless the seat is empty.
    MaybeId<LoadoutDef> loadout;
    Kit kit;
    bool takes_kit = false;  ///< The seat's next agent starts with the kit.
    bool in_combat = false;  ///< This is what its player was last told.
    PlayerModel model;
    /// Each wait adds inputs_per_wait, and each input takes one away. It is negative until a new
    /// agent's first input, which makes the wait for that one free.
    std::int32_t patience_debt = 0;
    RecordKey left_by = 0;  ///< This player left the seat, and no other has taken it since.
    std::vector<ParkedAgent> parked;  ///< This has one element while the seat's agent is away.
    MaybeId<LoadoutDef> equipped;     ///< Its agent, present or parked, was made with this loadout.
    float ammunition_share = 1;       ///< This much was left at the last change of loadout.

    using OutlastsLevel = FieldList<&Seat::control, &Seat::input, &Seat::silence, &Seat::record,
                                    &Seat::loadout, &Seat::kit, &Seat::in_combat, &Seat::model,
                                    &Seat::left_by, &Seat::ammunition_share>;
};
SORTIE_FIELDS(Seat, control, agent, respawn_in, out, input, silence, record, loadout, kit,
              takes_kit, in_combat, model, patience_debt, left_by, parked, equipped,
              ammunition_share);

struct Seats {
    std::vector<Seat> list;
    std::vector<Vec3> spawn_points;
    std::int32_t respawns_left = 0;

    std::ptrdiff_t held() const {
        return std::ssize(list) - std::ranges::count(list, Control::empty, &Seat::control);
    }

    using OutlastsLevel = FieldList<&Seats::list>;
};
SORTIE_FIELDS(Seats, list, spawn_points, respawns_left);

/// Gives the kind of agent that a player with this loadout has.
DefId<AgentDef> agent_for(MaybeId<LoadoutDef> loadout, const Content& content);

/// Changes the difficulty, and turns at most one input for each seat into its agent's intent.
void apply_commands(Seats& seats, Roster& roster, Run& run, Table<Intent>& intents, Events& events,
                    std::span<const Command> commands, const Content& content, Tick now);

/// Counts this tick's deaths against the respawns, and asks for an agent for each seat that is due
/// one.
void run_seats(Seats& seats, Events& events, const Content& content);

}  // namespace sortie
