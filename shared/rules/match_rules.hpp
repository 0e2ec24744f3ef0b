#pragma once

#include <cmath>

#include "shared/content/definitions.hpp"
#include "shared/core/fields.hpp"
#include "shared/core/math.hpp"
#include "shared/rules/agents/factions.hpp"

namespace sortie {

struct AgentDef;
struct DifficultyDef;
struct EncounterDef;
struct FireDef;
struct LevelDef;
struct PropDef;
struct SceneryDef;

inline constexpr int max_seats = 64;

SORTIE_ENUM(Outcome, running, won, lost);

struct MatchRules {
    std::optional<Ref<LevelDef>> level;  ///< Where a match starts, unless told otherwise.
    Ref<AgentDef> player;
    std::optional<Ref<DifficultyDef>> difficulty;
    Whole<20, 120> tick_rate = 60;
    Real<0, 100> gravity = 20;
    Real<20, 400> tempo = 120;       ///< Beats a minute.
    Real<0, 60> beat_phase = 0;      ///< Seconds from tick 0 to a beat.
    Real<0, 1> friendly_fire = 0;    ///< At zero, shots pass through teammates.
    Whole<0, 10'000> respawns = 12;  ///< For the whole team, from one checkpoint to the next.
    Seconds<0, 600> respawn_delay = 4;
    Whole<0, 10'000> restarts = 0;        ///< From the last checkpoint, once everyone is out.
    Real<0, 10> size_per_player = 0.25F;  ///< Added to an encounter's size by each after the first.
    Seconds<0.01, 600> calm_after = 5;  ///< Combat ends this long after an enemy last saw a player.
    Seconds<0, 1> max_rewind = 0.5F;
    Seconds<0, 5> input_patience = 0.5F;  ///< How long a player's agent waits for a late command.
    Real<0.1, 1> slow_motion = 1;         ///< The pace of the server's ticks after a fine kill.
    Seconds<0.01, 5> slow_motion_time = 0.25F;  ///< In the match's time.
    Whole<1, 100'000> max_agents = 1000;
    Whole<1, 1'000'000> max_projectiles = 32'768;
    Whole<0, 100'000> max_fires = 4096;
    Whole<1, 1024> path_searches_per_tick = 8;
    Whole<1, 1024> air_searches_per_tick = 2;
    Whole<1, 1024> queries_per_tick = 2;
    Whole<1, 1'000'000> sight_rays_per_tick = 512;
    /// An agent that is stranded for this long is returned to play. Zero never returns one.
    Seconds<0, 600> return_after = 5;
    std::vector<Name> rules;  ///< These are the pack's Lua scripts, which load in this order.
    bool win_when_cleared = true;
    bool chat = true;
    Whole<0, 100'000> max_areas = 1024;
    Derived<Relations> relations;

    /// These take a faction, or anything that has a team and a faction.
    Relation relation(const auto& one, const auto& other) const {
        return relations.value.between(faction_of(one), faction_of(other));
    }
    bool are_hostile(const auto& one, const auto& other) const {
        return relation(one, other) == Relation::hostile;
    }
    bool are_allied(const auto& one, const auto& other) const {
        return relation(one, other) == Relation::allied;
    }

    float tick_seconds() const { return 1 / static_cast<float>(tick_rate.value); }
    /// The first tick, from this one on, that is the nearest to a beat.
    Tick next_beat(Tick tick) const {
        const double period = 60.0 * tick_rate / tempo;
        const double first = static_cast<double>(beat_phase) * tick_rate;
        const double beat = std::ceil((static_cast<double>(tick) - 0.5 - first) / period);
        return std::max(tick, static_cast<Tick>(std::floor(first + beat * period + 0.5)));
    }
    Ticks ticks_in_beats(float beats) const {
        return math::round_to_int(beats * 60 / tempo / tick_seconds());
    }
};
SORTIE_FIELDS(MatchRules, level, player, difficulty, tick_rate, gravity, tempo, beat_phase,
              friendly_fire, respawns, respawn_delay, restarts, size_per_player, calm_after,
              max_rewind, input_patience, slow_motion, slow_motion_time, max_agents,
              max_projectiles, max_fires, path_searches_per_tick, air_searches_per_tick,
              queries_per_tick, sight_rays_per_tick, return_after, rules, win_when_cleared, chat,
              max_areas, relations);

/// What goes into a level that has no markers, and what a marker means if it names no definition.
struct FurnishRules {
    std::vector<Ref<EncounterDef>> encounters;
    std::optional<Ref<SceneryDef>> scenery;
    std::optional<Ref<FireDef>> hazard;
    std::optional<Ref<PropDef>> prop;
};
SORTIE_FIELDS(FurnishRules, encounters, scenery, hazard, prop);

}  // namespace sortie
