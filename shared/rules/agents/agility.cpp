#include "shared/rules/agents/agility.hpp"

#include "shared/core/tick.hpp"
#include "shared/rules/agent_def.hpp"

namespace sortie {

namespace {

bool spend(Agility& agility, float cost, const StaminaDef& stamina) {
    if (cost <= 0) return true;
    // Even a try that fails puts off the rest, so a held button gives no stutter of tiny sprints.
    agility.until_rested = stamina.rest.ticks + 1;
    if (agility.fatigue + cost > stamina.points) return false;
    agility.fatigue += cost;
    return true;
}

Stance next_stance(const Body& body, Agility& agility, const Intent& intent, const AgentDef& def,
                   const Collision& level, float seconds) {
    if (intent.buttons.crouch) return Stance::crouching;
    if (body.stance == Stance::crouching && !has_room_to_stand(body, def.body, level)) {
        return Stance::crouching;
    }
    const bool sprints = intent.buttons.sprint && intent.move != Vec3{} &&
                         spend(agility, def.stamina.sprint * seconds, def.stamina);
    return sprints ? Stance::sprinting : Stance::standing;
}

void run_dash(Body& body, Agility& agility, Intent& intent, const AgentDef& def) {
    count_down(agility.dash_cooldown);
    const bool ending = agility.dash_left == 1;
    count_down(agility.dash_left);
    if (ending) {
        agility.dash_cooldown = def.dash.cooldown.ticks;
        body.velocity = limited(flat(body.velocity), def.body.speed) + up(body.velocity.y);
    }
    const bool ready = agility.dash_left <= 0 && agility.dash_cooldown == 0;
    if (ready && intent.buttons.dash && spend(agility, def.stamina.dash, def.stamina)) {
        agility.dash_left = def.dash.duration.ticks;
        agility.dash_heading = intent.move == Vec3{} ? intent.aim.yaw : Aim::along(intent.move).yaw;
    }
    intent.dashing = agility.dash_left > 0;
    if (!intent.dashing) return;
    body.velocity =
        Aim{agility.dash_heading, {}}.direction() * def.dash.speed + up(body.velocity.y);
}

}  // namespace

void exert(Body& body, Agility& agility, Intent& intent, const AgentDef& def,
           const Collision& level, const MatchRules& rules) {
    const float seconds = rules.tick_seconds();
    body.stance = next_stance(body, agility, intent, def, level, seconds);
    if (body.stance == Stance::crouching) {
        intent.pace *= def.body.crouch_speed;
        intent.may_climb = false;
    }
    if (body.stance == Stance::sprinting) intent.pace *= def.body.sprint_speed;
    if (intent.jump && body.grounded) intent.jump = spend(agility, def.stamina.jump, def.stamina);
    run_dash(body, agility, intent, def);

    count_down(agility.until_rested);
    if (agility.until_rested == 0) {
        agility.fatigue = std::max(agility.fatigue - def.stamina.recovery * seconds, 0.0F);
    }
}

}  // namespace sortie
