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
    /// The level that a match starts on. `--start-level` and `--level` overrule it.
    std::optional<Ref<LevelDef>> level;
    /// The agent that each player gets, unless their loadout names another.
    Ref<AgentDef> player;
    /// The difficulty that a match starts with. `--difficulty` overrules it.
    std::optional<Ref<DifficultyDef>> difficulty;
    /// The ticks that are simulated each second.
    Whole<20, 120> tick_rate = 60;
    /// The gravity on agents, props and dropped things, in m/s². Each projectile has its own.
    Real<0, 100> gravity = 20;
    /// The beats in a minute, which time blocks and `on_beat` abilities.
    Real<20, 400> tempo = 120;
    /// The seconds from tick 0 to a beat.
    Real<0, 60> beat_phase = 0;
    /// The share of an ally's impact and melee damage that an agent takes. At 0, shots pass through
    /// allies.
    Real<0, 1> friendly_fire = 0;
    /// The respawns that the whole team has from one checkpoint to the next.
    Whole<0, 10'000> respawns = 12;
    /// The time from a player's death to their next agent, and from a wipe to its restart.
    Seconds<0, 600> respawn_delay = 4;
    /// How many times a wiped team may restart from its last checkpoint before the run is lost.
    Whole<0, 10'000> restarts = 0;
    /// The share by which each player after the first makes an encounter larger.
    Real<0, 10> size_per_player = 0.25F;
    /// Combat ends this long after an enemy last saw a player or was told of one, if no encounter
    /// is running.
    Seconds<0.01, 600> calm_after = 5;
    /// The limit of lag compensation: how far back a player's shots and body may meet agents as
    /// that player saw them.
    Seconds<0, 1> max_rewind = 0.5F;
    /// The budget of time from which a player's agent waits for late inputs.
    Seconds<0, 5> input_patience = 0.5F;
    /// The pace of the match after a player's melee kill, takedown or scoped headshot kill. At 1
    /// there is no slow motion.
    Real<0.1, 1> slow_motion = 1;
    /// How long slow motion lasts, in the match's time.
    Seconds<0.01, 5> slow_motion_time = 0.25F;
    /// While the match has this many agents, no NPC spawns.
    Whole<1, 100'000> max_agents = 1000;
    /// While this many projectiles are in flight, new shots are refused.
    Whole<1, 1'000'000> max_projectiles = 32'768;
    /// While this many fires are burning, nothing else catches.
    Whole<0, 100'000> max_fires = 4096;
    /// The navmesh searches in one tick. Further searches wait their turn.
    Whole<1, 1024> path_searches_per_tick = 8;
    /// The searches for flyers' paths in one tick. Further searches wait their turn.
    Whole<1, 1024> air_searches_per_tick = 2;
    /// The position queries in one tick. Further queries wait their turn.
    Whole<1, 1024> queries_per_tick = 2;
    /// The rays that agents cast to look for opponents in one tick. Further looks wait their turn,
    /// but one is always allowed.
    Whole<1, 1'000'000> sight_rays_per_tick = 512;
    /// An agent that is stranded for this long is put back in play. At 0, none is put back.
    Seconds<0, 600> return_after = 5;
    /// The pack's Lua scripts, which load in this order.
    std::vector<Name> rules;
    /// Whether clearing every encounter wins the run, on a level where no level script wins or
    /// moves on.
    bool win_when_cleared = true;
    /// Whether the server relays players' chat.
    bool chat = true;
    /// While the match has this many areas, no more are made.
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
    /// The encounters to place, in order, in a level that has no `encounter` marker. A marker with
    /// no `definition` takes the first.
    std::vector<Ref<EncounterDef>> encounters;
    /// What a `flammable` marker with no `definition` places. Rows of it also go by each encounter
    /// that is furnished.
    std::optional<Ref<SceneryDef>> scenery;
    /// What a `hazard` marker with no `definition` places.
    std::optional<Ref<FireDef>> hazard;
    /// What a `prop` marker with no `definition` places. A level with no encounter or prop markers
    /// gets up to three near each encounter.
    std::optional<Ref<PropDef>> prop;
};
SORTIE_FIELDS(FurnishRules, encounters, scenery, hazard, prop);

}  // namespace sortie
