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
    Name file;  ///< A mesh or a baked level, by its path in the pack.
};
SORTIE_FIELDS(LevelDef, file);

/// Something that happens at one of a level's markers. With none, it is the level's start.
struct LevelEvent {
    std::optional<Name> trigger;  ///< A player is inside it.
    std::optional<Name> use;
    std::optional<Name> death;  ///< Of an enemy.
    std::optional<Name> cleared;
    std::optional<Name> arrival;  ///< Of an enemy that was sent somewhere.

    std::string fault() const {
        return std::ranges::count(std::array{!trigger, !use, !death, !cleared, !arrival}, false) > 1
                   ? "give at most one of 'trigger', 'use', 'death', 'cleared' and 'arrival'"
                   : "";
    }
};
SORTIE_FIELDS(LevelEvent, trigger, use, death, cleared, arrival);

struct ObjectiveDef {
    std::string text;
    LevelEvent goal;  ///< Where players, bots and autoplay are led.
};
SORTIE_FIELDS(ObjectiveDef, text, goal);

struct NarrationDef {
    std::string text;
    Seconds<0.01, 600> duration = 8;  ///< Unless the client ends it sooner.
};
SORTIE_FIELDS(NarrationDef, text, duration);

struct MoveAction {
    Name enemy;
    Name to;  ///< A trigger.
};
SORTIE_FIELDS(MoveAction, enemy, to);

struct LevelAction {
    std::optional<Name> start;  ///< An encounter.
    std::optional<MoveAction> move;
    std::optional<Name> open;
    std::optional<Name> close;
    std::optional<Ref<NarrationDef>> narrate;
    std::optional<Name> checkpoint;
    std::optional<Name> gather;  ///< Brings the players who are not near this checkpoint to it.
    std::optional<Ref<ObjectiveDef>> objective;
    std::optional<Ref<LevelDef>> next_level;
    bool win = false;
    std::optional<Name> send;    ///< This mover goes to the end of its track.
    std::optional<Name> recall;  ///< This one goes back to its start.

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
    Ref<LevelDef> level;
    LevelEvent on;
    std::vector<Ref<LevelScriptDef>> after;  ///< It is deaf until all of these have run.
    Seconds<0, 3600> delay = 0;
    bool repeat = false;
    std::vector<LevelAction> actions;
    Derived<SourceLocation> place;
};
SORTIE_FIELDS(LevelScriptDef, level, on, after, delay, repeat, actions, place);

}  // namespace sortie
