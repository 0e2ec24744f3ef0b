#include "shared/rules/combat/caster.hpp"

#include "shared/rules/combat/weapons/handling.hpp"

namespace sortie {

int Caster::charges_left(DefId<AbilityDef> id, const Content& content) const {
    const int charges = content.ability[id].charges;
    const auto cooldown = std::ranges::find(cooldowns, id, &Cooldown::ability);
    if (cooldown == cooldowns.end() || cooldown->ready <= clock) return charges;
    const Tick missing = (cooldown->ready - clock - 1) / std::max(cooldown->period, 1) + 1;
    return static_cast<int>(std::max<Tick>(charges - missing, 0));
}

Ticks Caster::until_next_charge(DefId<AbilityDef> id) const {
    const auto cooldown = std::ranges::find(cooldowns, id, &Cooldown::ability);
    if (cooldown == cooldowns.end() || cooldown->ready <= clock) return 0;
    return static_cast<Ticks>((cooldown->ready - clock - 1) % std::max(cooldown->period, 1) + 1);
}

void Caster::spend_charge(DefId<AbilityDef> id, Ticks cooldown, const Content& content, Tick now) {
    const auto earlier = std::ranges::find(cooldowns, id, &Cooldown::ability);
    const Tick latest = now + Tick{cooldown} * content.ability[id].charges;
    if (earlier != cooldowns.end()) {
        *earlier = {id, std::min(std::max(earlier->ready, now) + cooldown, latest), cooldown};
    } else if (cooldown > 0 && cooldowns.size() < most_cooldowns) {
        cooldowns.push_back({id, now + cooldown, cooldown});
    }
}

void Caster::end(bool whole, const Content& content, Tick now) {
    if (!ability) return;
    spend_charge(*std::exchange(ability, {}), period, content, now);
    charge = {};
    completed = whole;
}

bool AbilityUser::is_able(const AbilityDef& ability) const {
    const Capabilities blocked = statuses.condition.blocked;
    const bool moves = ability.charge || ability.leap;
    return !blocked.has(Capability::fire) &&
           !(moves && (blocked.has(Capability::move) || def.flying)) &&
           std::ranges::none_of(ability.cancelled_by.numbers,
                                [&](AgentTag tag) { return has(tag); });
}

AbilityBlocker AbilityUser::objection(DefId<AbilityDef> id) const {
    const AbilityDef& ability = content.ability[id];
    const auto holds = [&](AgentTag tag) { return has(tag); };
    if (!is_able(ability) || !std::ranges::all_of(ability.needs.numbers, holds) ||
        std::ranges::any_of(ability.blocked_by.numbers, holds))
        return AbilityBlocker::unable;
    if (caster.charges_left(id, content) == 0 || caster.cooldowns.size() >= Caster::most_cooldowns)
        return AbilityBlocker::cooling_down;
    if (ability.summon && caster.minions >= ability.summon->most)
        return AbilityBlocker::enough_minions;
    const CostDef& cost = ability.cost;
    const bool affords =
        (cost.stamina == 0 || agility.fatigue + cost.stamina <= def.stamina.points) &&
        (cost.rounds == 0 || arsenal.in_hand().loaded >= cost.rounds) &&
        (!cost.status || statuses.stacks(bit_of(*cost.status, content.status)) >= cost.stacks);
    return affords ? AbilityBlocker::none : AbilityBlocker::cannot_pay;
}

MaybeId<AbilityDef> AbilityUser::pressed(std::uint16_t buttons) const {
    MaybeId<AbilityDef> found;
    const unsigned fresh = buttons & ~unsigned{caster.spent_buttons};
    if (fresh == 0 || caster.ability) return found;
    for_each_ability([&](DefId<AbilityDef> id) {
        const std::optional<Ref<ButtonDef>>& button = content.ability[id].button;
        if (!found && button && (fresh >> button->id.raw & 1U) != 0 &&
            objection(id) == AbilityBlocker::none)
            found = MaybeId<AbilityDef>::of(id);
    });
    return found;
}

bool AbilityUser::must_stop() const {
    return caster.ability && !is_able(content.ability[*caster.ability]);
}

void begin_cast(const CastRows& rows, const AbilityUser& user, DefId<AbilityDef> id,
                EntityId target, Ticks tell) {
    const Content& content = user.content;
    const AbilityDef& def = content.ability[id];
    Caster& caster = rows.caster;
    caster.end(false, content, caster.clock);
    caster.ability = MaybeId<AbilityDef>::of(id);
    caster.target = target;
    caster.began = caster.clock;
    caster.strikes = caster.clock + tell;
    caster.ends =
        caster.strikes + (def.charge ? def.charge->duration.ticks : 0) + def.recovery.ticks;
    caster.period = at_speed(def.cooldown.ticks, user.statuses.stat(Stat::cooldown_speed));

    if (def.cost.stamina > 0) {
        rows.agility.fatigue += def.cost.stamina;
        rows.agility.until_rested = user.def.stamina.rest.ticks + 1;
    }
    rows.arsenal.in_hand().loaded -= def.cost.rounds;
    if (def.cost.status && rows.statuses)
        rows.statuses->take(bit_of(*def.cost.status, content.status), def.cost.stacks);
}

}  // namespace sortie
