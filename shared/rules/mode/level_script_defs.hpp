#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "shared/content/definitions.hpp"
#include "shared/core/fields.hpp"

namespace sortie {

struct LevelDef {
    /// A mesh or a baked level, by its path from the pack's root.
    Name file;
};
SORTIE_FIELDS(LevelDef, file);

/// Something that happens at one of a level's markers. With none, it is the level's start.
struct LevelEvent {
    /// Happens while a player's feet are inside the `trigger` marker of this name.
    std::optional<Name> trigger;
    /// Happens when the `usable` marker of this name is used.
    std::optional<Name> use;
    /// Happens once the agent of the `enemy` marker of this name is dead.
    std::optional<Name> death;
    /// Happens once the `encounter` marker of this name is cleared.
    std::optional<Name> cleared;
    /// Happens when the agent of the `enemy` marker of this name gets where a `move` sent it.
    std::optional<Name> arrival;

    std::string fault() const {
        return std::ranges::count(std::array{!trigger, !use, !death, !cleared, !arrival}, false) > 1
                   ? "give at most one of 'trigger', 'use', 'death', 'cleared' and 'arrival'"
                   : "";
    }
};
SORTIE_FIELDS(LevelEvent, trigger, use, death, cleared, arrival);

struct ObjectiveDef {
    /// What players are told to do.
    std::string text;
    /// The event to whose marker players, bots and autoplay are led, when a level script sets the
    /// objective.
    LevelEvent goal;
};
SORTIE_FIELDS(ObjectiveDef, text, goal);

struct NarrationDef {
    /// What players are shown.
    std::string text;
    /// How long it lasts, unless the player ends it sooner or combat begins.
    Seconds<0.01, 600> duration = 8;
};
SORTIE_FIELDS(NarrationDef, text, duration);

struct MoveAction {
    /// The name of the `enemy` marker whose agent is ordered.
    Name enemy;
    /// The name of the `trigger` marker that it goes to.
    Name to;
};
SORTIE_FIELDS(MoveAction, enemy, to);

struct LevelAction {
    /// Starts the `encounter` marker of this name at once, with enemies that know of the players.
    std::optional<Name> start;
    /// Orders a placed enemy to a trigger.
    std::optional<MoveAction> move;
    /// Opens the `door` marker of this name.
    std::optional<Name> open;
    /// Shuts the `door` marker of this name.
    std::optional<Name> close;
    /// Starts this narration.
    std::optional<Ref<NarrationDef>> narrate;
    /// Makes a checkpoint at the `checkpoint` marker of this name, with the run as this tick leaves
    /// it.
    std::optional<Name> checkpoint;
    /// Brings each player who is outside the `checkpoint` marker of this name to it.
    std::optional<Name> gather;
    /// Sets this objective.
    std::optional<Ref<ObjectiveDef>> objective;
    /// Ends the level, and moves the players on to this one.
    std::optional<Ref<LevelDef>> next_level;
    /// Wins the run.
    bool win = false;
    /// Sends the `mover` marker of this name to the end of its track.
    std::optional<Name> send;
    /// Sends the `mover` marker of this name back to its start.
    std::optional<Name> recall;

    std::string fault() const {
        const std::array absent{!start,  !move,      !open,       !close, !narrate, !checkpoint,
                                !gather, !objective, !next_level, !win,   !send,    !recall};
        if (std::ranges::count(absent, false) == 0)
            return "this action does nothing; give it a key, or remove it";
        return std::ranges::count(absent, false) == 1
                   ? ""
                   : "an action has exactly one key; write each as an entry of its own";
    }
};
SORTIE_FIELDS(LevelAction, start, move, open, close, narrate, checkpoint, gather, objective,
              next_level, win, send, recall);

inline constexpr std::size_t max_level_scripts = 256;  ///< In one level.

struct LevelScriptDef {
    /// The level that it belongs to.
    Ref<LevelDef> level;
    /// The event that sets it off, with at most one key. With none, it is the level's start.
    LevelEvent on;
    /// It ignores its event until all of these level scripts have run.
    std::vector<Ref<LevelScriptDef>> after;
    /// The time from its event to its actions.
    Seconds<0, 3600> delay = 0;
    /// Whether it can run more than once. Its event must lapse before it counts again.
    bool repeat = false;
    /// What it does, in order. Each action has exactly one key.
    std::vector<LevelAction> actions;
    Derived<SourceLocation> place;
};
SORTIE_FIELDS(LevelScriptDef, level, on, after, delay, repeat, actions, place);

}  // namespace sortie
