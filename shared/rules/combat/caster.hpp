#pragma once

#include "shared/rules/combat/tags.hpp"
#include "shared/rules/combat/weapons/arsenal.hpp"
#include "shared/rules/content.hpp"

namespace sortie {

struct Cooldown {
    DefId<AbilityDef> ability;
    Tick ready = 0;    ///< It has all of its charges back at this tick.
    Ticks period = 0;  ///< Each takes this long.
};
SORTIE_FIELDS(Cooldown, ability, ready, period);

/// One agent's use of abilities. Its times are on its own `clock`.
struct Caster {
    static constexpr std::size_t most_cooldowns = 32;

    MaybeId<AbilityDef> ability;  ///< That it is casting.
    EntityId target;              ///< Only a brain has one.
    Tick began = 0;
    Tick strikes = 0;
    Tick ends = 0;
    Vec3 charge;             ///< Its velocity while it charges, and otherwise zero.
    bool completed = false;  ///< Its last cast was not cut short.
    std::int32_t minions = 0;
    std::vector<Cooldown> cooldowns;
    /// This counts the agent's own commands, so that it is predicted, and stands while nothing is
    /// timed.
    Tick clock = 0;
    Ticks period = 0;                 ///< The cast that is under way will have this cooldown.
    std::uint16_t spent_buttons = 0;  ///< These have begun a cast, and have not been let go since.

    int charges_left(DefId<AbilityDef> id, const Content& content) const;
    /// Gives the time until its next charge is back, or zero if it has them all.
    Ticks until_next_charge(DefId<AbilityDef> id) const;
    void spend_charge(DefId<AbilityDef> id, Ticks cooldown, const Content& content, Tick now);
    /// Spends a charge, however the cast ended.
    void end(bool whole, const Content& content, Tick now);
};
SORTIE_FIELDS(Caster, ability, target, began, strikes, ends, charge, completed, minions, cooldowns,
              clock, period, spent_buttons);

/// Why an ability is not to be used now.
SORTIE_ENUM(AbilityBlocker, none, not_for_target, unable, no_target, too_near, too_far,
            out_of_sight, cooling_down, enough_minions, scored_zero, trace_failed, cannot_pay);

/// What decides whether an agent can use an ability, whoever chooses for it.
struct AbilityUser {
    const AgentDef& def;
    const Body& body;
    const Agility& agility;
    const Guard& guard;
    const Arsenal& arsenal;
    const Caster& caster;
    StatusSet statuses;
    const Content& content;

    /// Visits the abilities of its statuses, of its weapon and of its definition. Of several on one
    /// button, the first that can be used is.
    template <class Visit>
    void for_each_ability(const Visit& visit) const {
        statuses.for_each([&](StatusBit status, int /*stacks*/) {
            std::ranges::for_each(def_of_status(status, content.status).abilities, visit);
        });
        if (const WeaponDef* weapon = arsenal.weapon(content))
            std::ranges::for_each(weapon->abilities, visit);
        std::ranges::for_each(def.abilities, visit);
    }

    AbilityBlocker objection(DefId<AbilityDef> id) const;
    /// Gives the ability that a fresh press of these buttons begins, if any.
    MaybeId<AbilityDef> pressed(std::uint16_t buttons) const;
    /// Tells whether the cast that is under way cannot go on.
    bool must_stop() const;

private:
    bool is_able(const AbilityDef& ability) const;
    bool has(AgentTag tag) const { return has_tag(tag, statuses, body, guard.held > 0); }
};

/// The rows that a cast changes as it begins. `statuses` is null for an agent that has none.
struct CastRows {
    Caster& caster;
    Agility& agility;
    Arsenal& arsenal;
    TimedStatuses* statuses;
};

/// Pays for an ability, and begins it. It takes effect after `tell` ticks.
void begin_cast(const CastRows& rows, const AbilityUser& user, DefId<AbilityDef> id,
                EntityId target, Ticks tell);

}  // namespace sortie
