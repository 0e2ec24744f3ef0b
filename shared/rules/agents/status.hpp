#pragma once

#include <optional>

#include "shared/content/definitions.hpp"
#include "shared/core/flags.hpp"
#include "shared/core/tick.hpp"
#include "shared/rules/agents/damage.hpp"
#include "shared/rules/agents/intent.hpp"

namespace sortie {

SORTIE_ENUM(Capability, move, look, jump, dash, stance, climb, fire, reload, switch_weapon, scope,
            lock_on, melee, block, use);
using Capabilities = Flags<Capability>;

inline constexpr Capabilities every_capability{(1U << enum_names<Capability>.size()) - 1};

/// The first nine are multipliers, and start from 1. The last four start from the agent's
/// definition.
SORTIE_ENUM(Stat, damage_dealt, damage_taken, healing, speed, fire_rate, reload_speed,
            cooldown_speed, spread, recoil, health, shield, armour, regeneration);

/// Each stack adds to a stat, and then each multiplies the sum.
struct Modifier {
    /// The stat that is changed.
    Stat stat = Stat::damage_dealt;
    /// Each stack adds this to the stat, before anything multiplies it.
    Real<-1e6, 1e6> add = 0;
    /// Each stack multiplies the stat by this.
    Real<0, 100> multiply = 1;
    /// Limits a change of `damage_dealt` or `damage_taken` to this damage type.
    std::optional<Ref<DamageTypeDef>> damage_type;

    std::string fault() const {
        return damage_type && stat != Stat::damage_dealt && stat != Stat::damage_taken
                   ? "only 'damage_dealt' and 'damage_taken' have a 'damage_type'"
                   : "";
    }
};
SORTIE_FIELDS(Modifier, stat, add, multiply, damage_type);

/// What a status does again and again, for each of its stacks.
struct PulseDef {
    /// The time between pulses, and before the first.
    Seconds<0.01, 3600> interval = 1;
    /// The damage that each stack deals at a pulse.
    Real<0, 1e9> damage = 0;
    /// What a pulse does besides its damage, such as healing.
    HitEffects effects;
};
SORTIE_FIELDS(PulseDef, interval, damage, effects);

/// What giving a status again does to its end: takes the later, adds the time on, or leaves it.
SORTIE_ENUM(Reapplying, refresh, extend, keep);
SORTIE_ENUM(StatusLife, duration, life, run);

struct StatusDef {
    /// Capabilities that it takes away. Without this, a standard status such as `stunned` blocks
    /// what it usually does.
    std::optional<Capabilities> blocks;
    /// Capabilities that it gives.
    Capabilities enables;
    /// Each stack multiplies the agent's speed by this.
    Real<0, 3> speed = 1;
    /// How long it lasts, if `lasts` is `duration`.
    Seconds<0.01, 3600> duration = 2;
    /// Whether it lasts for its `duration`, for the agent's `life`, or for the `run`, which keeps
    /// it with its player through deaths, levels and saves.
    StatusLife lasts = StatusLife::duration;
    /// Each dose adds a stack, up to this many. All the stacks end together.
    Whole<1, 255> max_stacks = 1;
    /// What another dose does to its end: `refresh` takes the later end, `extend` adds the time on,
    /// and `keep` leaves it.
    Reapplying again = Reapplying::refresh;
    /// Changes to the agent's stats.
    std::vector<Modifier> modifiers;
    /// Damage or healing that comes at an interval. Whoever gave the last dose has the credit.
    std::optional<PulseDef> pulse;
    /// Abilities that the agent has while it lasts.
    std::vector<Ref<AbilityDef>> abilities;
    /// Statuses that it ends, and keeps off while it lasts.
    std::vector<Ref<StatusDef>> removes;
};
SORTIE_FIELDS(StatusDef, blocks, enables, speed, duration, lasts, max_stacks, again, modifiers,
              pulse, abilities, removes);

/// The statuses that the rules know by name. A pack need define one only to tune it or to name it.
SORTIE_ENUM(StandardStatus, downed, trapped, stunned, burning);

/// A status's number: the standard ones, then the pack's catalogue. The first 32 have a bit in a
/// Condition.
using StatusBit = std::uint16_t;
inline constexpr std::size_t max_statuses = 256;

/// The sum of an agent's statuses.
struct Condition {
    std::uint32_t statuses = 0;
    Capabilities blocked;
    Capabilities enabled;
    float speed = 1;
    // Only the server knows these two, from which a client works out the rest as its statuses
    // change.
    Capabilities tied;  ///< Something other than a status blocks these.
    /// It has these standard statuses with no timer, as when it is downed.
    std::uint8_t imposed = 0;

    bool has(StandardStatus status) const { return (statuses >> to_number(status) & 1U) != 0; }
    void add(StatusBit status, const Catalogue<StatusDef>& catalogue);
};
SORTIE_FIELDS(Condition, statuses, blocked, enabled, speed, tied, imposed);

struct TimedStatus {
    StatusBit status = 0;
    Tick until = 0;  ///< This is zero for one that does not end by itself.
    Tick began = 0;
    std::uint8_t stacks = 1;
    Identity source;  ///< Whoever gave it last has the credit for its pulses.
};
SORTIE_FIELDS(TimedStatus, status, until, began, stacks, source);

/// The statuses that an agent has been given.
struct TimedStatuses {
    static constexpr std::size_t most = 32;

    std::vector<TimedStatus> list;
    /// Their times are on this clock, which counts the agent's own commands so that it is
    /// predicted.
    Tick clock = 0;

    /// Adds a stack. One more than it has room for is dropped.
    void give(StatusBit status, Ticks duration, const Identity& source,
              const Catalogue<StatusDef>& catalogue);
    void take(StatusBit status, int stacks = 255);
};
SORTIE_FIELDS(TimedStatuses, list, clock);

/// All of one agent's statuses, and what they make of its stats.
struct StatusSet {
    const Condition& condition;
    const TimedStatuses* given;  ///< This may be null.
    const Catalogue<StatusDef>& catalogue;

    int stacks(StatusBit status) const;
    /// Calls `visit(status, stacks)` for each.
    template <class Visit>
    void for_each(const Visit& visit) const {
        unsigned imposed = condition.imposed;
        for (std::size_t i = 0; given && i < given->list.size(); ++i) {
            const TimedStatus& timed = given->list[i];
            if (timed.status < enum_names<StandardStatus>.size()) imposed &= ~(1U << timed.status);
            visit(timed.status, int{timed.stacks});
        }
        for (StatusBit status = 0; std::cmp_less(status, enum_names<StandardStatus>.size());
             ++status) {
            if ((imposed >> status & 1U) != 0) visit(status, 1);
        }
    }
    /// The result is from 0 to 1e9.
    float stat(Stat which, float base = 1, MaybeId<DamageTypeDef> type = {}) const {
        return given == nullptr && condition.imposed == 0 ? base : modified(which, base, type);
    }
    /// Works the condition out anew, from what is tied and imposed and from what was given.
    Condition sum() const;

private:
    float modified(Stat which, float base, MaybeId<DamageTypeDef> type) const;
};

/// A standard status that the pack does not define has the default of everything.
const StatusDef& def_of_status(StatusBit status, const Catalogue<StatusDef>& catalogue);
/// Gives nothing for a number that is no status's.
std::string_view name_of_status(StatusBit status, const Catalogue<StatusDef>& catalogue);
StatusBit bit_of(DefId<StatusDef> status, const Catalogue<StatusDef>& catalogue);

/// Takes out of the intent whatever the agent may not do. `last_aim` stands if it may not look.
void restrain(Intent& intent, Capabilities allowed, Aim last_aim, std::uint8_t held_slot);

}  // namespace sortie
