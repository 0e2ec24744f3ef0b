#pragma once

#include <map>
#include <set>
#include <vector>

#include "shared/rules/content.hpp"

namespace sortie {

struct Level;

SORTIE_ENUM(Cause, start, trigger, use, death, cleared, arrival);

/// A LevelEvent, with its marker looked up.
struct BoundEvent {
    Cause cause = Cause::start;
    std::uint32_t marker = 0;
};

struct BoundScript {
    DefId<LevelScriptDef> def;
    BoundEvent on;
    std::vector<std::size_t> after;  ///< These index the level's own scripts.
    bool narrates = false;
    bool repeats = false;
};

/// One level's scripts, in the order of their names.
struct BoundScripts {
    std::vector<BoundScript> list;
    /// This holds the goal of each objective that they set, by its id.
    std::map<std::uint16_t, BoundEvent> goals;
    std::set<std::uint32_t> started_encounters;  ///< These are indices of markers.
    bool end_the_level = false;
    bool sound = true;  ///< This is false if they name a marker that is not there.
};

BoundScripts bind_scripts(const Level& level, DefId<LevelDef> id, const Content& content,
                          Faults& faults);

}  // namespace sortie
