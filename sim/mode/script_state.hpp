#pragma once

#include "shared/rules/mode/match_status.hpp"
#include "sim/mode/variables.hpp"

// All that a pack's scripts have set going. They keep nothing themselves.

namespace sortie {

struct Timer {
    Bytes name;
    Tick due = 0;
};
SORTIE_FIELDS(Timer, name, due);

/// An agent or a prop was in a zone that a script watches.
struct Occupant {
    std::uint32_t marker = 0;
    EntityId entity;

    friend auto operator<=>(const Occupant&, const Occupant&) = default;
};
SORTIE_FIELDS(Occupant, marker, entity);

SORTIE_ENUM(PendingKind, announce, hurt, give, apply, remove, blast, shoot, checkpoint, next_level,
            area);

/// An action whose systems may have run already, and that waits for the start of the next tick.
struct PendingAction {
    PendingKind kind = PendingKind::announce;
    EntityId subject;
    Identity source;
    Vec3 position;
    float amount = 0;  ///< This is damage, or the seconds that a status lasts.
    MaybeId<ItemDef> item;
    MaybeId<StatusDef> status;
    MaybeId<BlastDef> blast;
    MaybeId<ProjectileDef> projectile;
    MaybeId<PatternDef> pattern;
    MaybeId<LevelDef> level;
    MaybeId<AreaDef> area;
};
SORTIE_FIELDS(PendingAction, kind, subject, source, position, amount, item, status, blast,
              projectile, pattern, level, area);

struct GameScriptState {
    static constexpr std::size_t most_timers = 1024;
    static constexpr std::size_t longest_timer_name = 64;
    static constexpr std::size_t most_objectives = 32;
    static constexpr std::size_t most_pending = 4096;

    Variables variables;
    std::vector<Timer> timers;              ///< These are in the order in which they were started.
    std::vector<ObjectiveView> objectives;  ///< These are in the order in which they were shown.
    std::vector<Occupant> occupants;        ///< These are sorted.
    std::vector<PendingAction> pending;
    std::vector<RecordKey> joined;  ///< The scripts were last told that these players are here.
    /// For each handler, this counts the budgets that it has spent in a row.
    std::vector<std::uint8_t> overruns;
    bool started = false;
    bool level_started = false;
    bool restarted = false;  ///< A wipe built this level, and not the end of another.

    const Timer* find_timer(std::string_view name) const {
        const auto found =
            std::ranges::find(timers, name, [](const Timer& timer) { return as_text(timer.name); });
        return found == timers.end() ? nullptr : &*found;
    }

    using OutlastsLevel =
        FieldList<&GameScriptState::variables, &GameScriptState::joined, &GameScriptState::overruns,
                  &GameScriptState::started, &GameScriptState::restarted>;
};
SORTIE_FIELDS(GameScriptState, variables, timers, objectives, occupants, pending, joined, overruns,
              started, level_started, restarted);

}  // namespace sortie
