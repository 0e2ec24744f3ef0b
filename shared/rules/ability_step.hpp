#pragma once

// The rules of agent_step.hpp that run an agent's statuses and abilities.

#include "shared/rules/agents/knockback.hpp"
#include "shared/rules/combat/aim/aim.hpp"
#include "shared/rules/combat/caster.hpp"
#include "shared/rules/combat/weapons/shot.hpp"
#include "shared/rules/cue.hpp"

namespace sortie::agent_rules {

template <class Row>
Row& row(auto& agent) {
    return agent.template row<Row>();
}

/// Gives null for a row that only some agents have, if this one lacks it.
template <class Row>
Row* find_row(auto& agent) {
    return agent.template find_row<Row>();
}

/// Gives such a row, and makes it if need be.
template <class Row>
Row& make_row(auto& agent) {
    return agent.template make_row<Row>();
}

StatusSet statuses(auto& agent) {
    return {row<Condition>(agent), find_row<TimedStatuses>(agent), agent.content.status};
}

AbilityUser ability_user(auto& agent) {
    return {agent.def(),         row<Body>(agent),   row<Agility>(agent), row<Guard>(agent),
            row<Arsenal>(agent), row<Caster>(agent), statuses(agent),     agent.content};
}

inline constexpr auto endure = [](auto& agent) {
    auto* timed = find_row<TimedStatuses>(agent);
    if (timed == nullptr || timed->list.empty()) return;
    ++timed->clock;
    for (const TimedStatus& status : timed->list) {
        const std::optional<PulseDef>& pulse =
            def_of_status(status.status, agent.content.status).pulse;
        if (pulse && (timed->clock - status.began) % pulse->interval.ticks == 0)
            agent.pulse(*pulse, status);
    }
    std::erase_if(timed->list, [&](const TimedStatus& status) {
        return status.until != 0 && status.until <= timed->clock;
    });
    if (timed->list.empty()) timed->clock = 0;
    agent.statuses_changed();
};

void shoot_ability(auto& agent, const AbilityDef& def, DefId<ProjectileDef> projectile,
                   const Identity& user) {
    const Intent& intent = agent.intent;
    const EntityId target = row<Caster>(agent).target;
    const Vec3 eye = agent.def().body.eye(row<Body>(agent));
    const Vec3 forward = intent.aim.direction();
    Shot shot{.owner = user,
              .origin = eye,
              .aim = intent.aim,
              .target = target,
              .projectile = projectile,
              .pellet = Shot::unpredicted};
    if (target) {
        shot.aim_point = eye + forward * agent.distance_to(target, eye).value_or(def.range);
    } else {
        // The two ends see agents a little differently, so only the level says where an arc lands.
        const Sweep ray{eye, eye + forward * def.range};
        shot.aim_point = ray.at(agent.terrain.collision.cast(ray).value_or(Hit{1}).fraction);
        shot.target = intent.sighting.agent;
        shot.sequence = intent.sequence;
        shot.pellet = Shot::of_ability;
        shot.rewind = static_cast<std::uint8_t>(intent.rewind);
    }
    if (def.wave) shot.wave = *def.wave;
    if (def.pattern) shot.pattern = *def.pattern;
    agent.shots().push_back(shot);
}

void take_effect(auto& agent, DefId<AbilityDef> id) {
    const AbilityDef& def = agent.content.ability[id];
    const Identity user = row<Identity>(agent).with(Means::of(id));
    const Intent& intent = agent.intent;
    const Vec3 ahead = Aim{intent.aim.yaw, {}}.direction();
    if (def.projectile) shoot_ability(agent, def, *def.projectile, user);
    if (def.charge) row<Caster>(agent).charge = ahead * def.charge->speed;
    if (def.leap) {
        const Vec3 way =
            def.leap->steered && intent.move != Vec3{} ? normalised(intent.move) : ahead;
        auto& body = row<Body>(agent);
        body.velocity = {};
        kick(body, way * def.leap->forward + up(def.leap->up));
    }
    for (const Ref<StatusDef>& status : def.applies) {
        const Catalogue<StatusDef>& catalogue = agent.content.status;
        make_row<TimedStatuses>(agent).give(bit_of(status, catalogue),
                                            catalogue[status].duration.ticks, user, catalogue);
    }
    agent.land(user, id);
}

/// A charge ends on an opponent, at a wall or a ledge, or when its time is up.
void keep_charging(auto& agent, const AbilityDef& def, const ChargeDef& charge) {
    // The navmesh ends this far short of a wall, at most.
    constexpr float wall_gap = 1.2F;
    auto& caster = row<Caster>(agent);
    const Body& body = row<Body>(agent);
    const BodyDef& build = agent.def().body;
    const Vec3 heading = normalised(caster.charge);
    const bool hit = agent.ram({.damage = charge.damage, .reach = build.radius + 0.3F, .arc = 80},
                               charge.effects);
    const bool stopped = dot(body.velocity, heading) < charge.speed * 0.7F;
    if (!hit && !stopped && caster.clock < caster.strikes + charge.duration.ticks) return;
    caster.charge = {};
    caster.ends = caster.clock + def.recovery.ticks;
    const Vec3 middle = build.at(body).centre();
    if (hit || !stopped ||
        !agent.terrain.collision.blocked(middle, middle + heading * 2 * (build.radius + wall_gap)))
        return;
    agent.crash(middle);
    make_row<TimedStatuses>(agent).give(to_number(StandardStatus::stunned), charge.stun.ticks, {},
                                        agent.content.status);
}

/// A brain has begun its cast already, as it thought. A player's begins here, in the tick of the
/// press.
void take_press(auto& agent) {
    auto& caster = row<Caster>(agent);
    const AbilityUser user = ability_user(agent);
    const MaybeId<AbilityDef> id = user.pressed(agent.intent.pack_buttons);
    if (!id) return;
    const AbilityDef& def = agent.content.ability[*id];
    if (def.button) caster.spent_buttons |= 1U << def.button->id.raw;
    begin_cast({caster, row<Agility>(agent), row<Arsenal>(agent), find_row<TimedStatuses>(agent)},
               user, *id, {}, def.tell.ticks);
    agent.tell(*id, def.tell.ticks);
}

inline constexpr auto cast = [](auto& agent) {
    auto& caster = row<Caster>(agent);
    caster.spent_buttons &= agent.intent.pack_buttons;
    if (agent.intent.pack_buttons != 0) take_press(agent);
    if (!caster.ability && caster.cooldowns.empty()) return;

    if (caster.ability) {
        const DefId<AbilityDef> id = *caster.ability;
        const AbilityDef& def = agent.content.ability[id];
        if (def.charge && caster.charge != Vec3{}) keep_charging(agent, def, *def.charge);
        if (caster.clock == caster.strikes) take_effect(agent, id);
        if (caster.clock >= caster.ends) caster.end(true, agent.content, caster.clock);
        agent.statuses_changed();
        if (ability_user(agent).must_stop()) caster.end(false, agent.content, caster.clock);
    }
    ++caster.clock;
    std::erase_if(caster.cooldowns,
                  [&](const Cooldown& cooldown) { return cooldown.ready <= caster.clock; });
};

}  // namespace sortie::agent_rules
