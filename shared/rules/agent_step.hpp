#pragma once

// The rules that every agent runs in a tick, in their order. The server calls step_agents for all
// of a world's agents, and a client's predictor calls it for its own, so the two cannot disagree.
//
// Each rule takes an `agent`, which is a WorldAgent on the server and a PredictedAgent on a client.
// It gives the agent's rows by their type, and does the parts that only one end can do.

#include "shared/rules/ability_step.hpp"
#include "shared/rules/agents/knockback.hpp"
#include "shared/rules/agents/riding.hpp"
#include "shared/rules/combat/readiness.hpp"
#include "shared/rules/combat/weapons/handling.hpp"
#include "shared/rules/combat/weapons/weapon.hpp"
#include "shared/rules/cue.hpp"

namespace sortie {

namespace agent_rules {

inline constexpr auto admit = [](auto& agent) {
    admit_intent(agent.intent, agent.def(), row<Condition>(agent), row<Arsenal>(agent),
                 row<AimState>(agent), agent.content);
    if (const MaybeId<AbilityDef> ability = row<Caster>(agent).ability)
        restrain(agent.intent, every_capability.without(agent.content.ability[*ability].blocks),
                 row<AimState>(agent).aim, row<Arsenal>(agent).held);
};

inline constexpr auto ride = [](auto& agent) {
    const Terrain& terrain = agent.terrain;
    // The navmesh keeps clear of pads, and an NPC leaves it when a mover comes near.
    if ((!terrain.collision.has_movers() && terrain.pads.empty()) || agent.keeps_to_navmesh())
        return;
    auto& body = row<Body>(agent);
    auto& state = make_row<Ride>(agent);
    const MatchRules& rules = agent.content.match;
    if (terrain.collision.has_movers())
        ride_movers(body, state, agent.seen_tick(), agent.is_lagging(), agent.def().body,
                    terrain.collision, rules);
    if (row<Traversal>(agent).kind != TraversalKind::none) {
        state.launched = false;
    } else if (take_jump_pad(body, state, terrain.pads, rules)) {
        agent.cue(CueKind::launched, body.position);
    }
};

inline constexpr auto exert = [](auto& agent) {
    auto& body = row<Body>(agent);
    if (auto* knockback = find_row<PendingKnockback>(agent)) await_knockback(body, *knockback);

    auto& agility = row<Agility>(agent);
    const AgentDef& def = agent.def();
    sortie::exert(body, agility, agent.intent, def, agent.terrain.collision, agent.content.match);
    if (agility.dash_left == def.dash.duration.ticks) agent.cue(CueKind::dashed, body.position);
};

void cue_climb(auto& agent, const Traversal& before, const Traversal& after) {
    const auto cue = [&](CueKind kind) { agent.cue(kind, row<Body>(agent).position); };
    if (before.climbable != after.climbable)
        cue(after.climbable ? CueKind::climb_possible : CueKind::climb_impossible);
    if (before.kind == after.kind) return;
    if (before.kind == TraversalKind::ladder) cue(CueKind::ladder_left);
    if (after.kind == TraversalKind::ladder) cue(CueKind::ladder_mounted);
    if (after.kind == TraversalKind::obstacle) cue(CueKind::climb_started);
}

inline constexpr auto climb = [](auto& agent) {
    Intent& intent = agent.intent;
    auto& traversal = row<Traversal>(agent);
    intent.carried = false;
    // The navmesh keeps an NPC away from walls and edges, so only a jump can start its climb.
    const bool idle = traversal.kind == TraversalKind::none && !traversal.climbable;
    if (idle && !intent.jump && agent.is_on_navmesh()) return;

    const AgentDef& def = agent.def();
    const Traversal before = traversal;
    intent.carried = traverse(row<Body>(agent), traversal, intent, def.body, def.climb,
                              agent.terrain, agent.content.match);
    if (intent.carried) agent.find_navmesh();
    cue_climb(agent, before, traversal);
};

inline constexpr auto walk = [](auto& agent) {
    if (agent.intent.carried) return;
    auto& body = row<Body>(agent);
    const BodyDef& def = agent.def().body;
    if (const Vec3 charge = row<Caster>(agent).charge; charge != Vec3{}) {
        body.velocity = charge + up(body.velocity.y);
        agent.intent.dashing = true;
    }
    if (const Ride* state = agent.terrain.pads.empty() ? nullptr : find_row<Ride>(agent))
        agent.intent.dashing = agent.intent.dashing || state->launched;
    steer(body, agent.intent, def, agent.content.match);
    agent.yield_to_others(body, def);
    if (agent.walk_on_navmesh(body)) return;
    slide(body, def, agent.terrain.collision, agent.content.match);
    agent.find_navmesh();
    agent.check_bounds();
};

/// Only players look. A brain has already chosen an NPC's aim.
inline constexpr auto look = [](auto& agent) {
    const Identity& self = row<Identity>(agent);
    if (self.seat == no_seat) return;
    const AgentDef& def = agent.def();
    const Vec3 eye = def.body.eye(row<Body>(agent));
    auto& aim = row<AimState>(agent);
    const AimState before = aim;
    sortie::look(aim, agent.intent, def.aim,
                 {self, eye, agent.seen_hitboxes(), agent.terrain.collision, agent.content.match});

    if (aim.facing_obstacle != before.facing_obstacle)
        agent.cue(aim.facing_obstacle ? CueKind::obstacle_faced : CueKind::obstacle_cleared, eye);
    if (aim.lock == before.lock) return;
    if (before.lock) agent.cue(CueKind::lock_broken, eye, before.lock);
    if (aim.lock) agent.cue(CueKind::locked_on, eye, aim.lock);
};

inline constexpr auto guard = [](auto& agent) {
    hold_guard(row<Guard>(agent), agent.intent, agent.def().block, agent.content.match);
};

inline constexpr auto swing = [](auto& agent) {
    auto& state = row<Swing>(agent);
    if (state.age == 0 && !agent.intent.buttons.melee) return;
    const MeleeDef* melee = melee_of(agent.def(), row<Arsenal>(agent), agent.content);
    if (swing_weapon(state, agent.intent, melee)) agent.strike(*melee);
};

/// Fires if it can, under the agent's recoil, bloom, heat and stats.
void shoot(auto& agent, Arsenal& arsenal, const WeaponDef& weapon) {
    const Handling* handling = find_row<Handling>(agent);
    if (handling && handling->is_overheated(arsenal.held)) return;
    const StatusSet stats = statuses(agent);
    const Identity& self = row<Identity>(agent);
    Intent intent = agent.intent;
    if (handling) intent.aim = handling->kicked(intent.aim);
    pull_trigger(arsenal, intent,
                 {self, row<Body>(agent), agent.terrain.collision, handling ? handling->bloom : 0,
                  stats.stat(Stat::spread)},
                 agent.content, agent.shots());
    if (arsenal.cooldown > 0 && needs_handling(weapon, stats))
        note_shot(make_row<Handling>(agent), arsenal, weapon, stats,
                  Random{self.entity.raw}.keyed(intent.sequence).keyed(Shot::unpredicted));
}

inline constexpr auto fire = [](auto& agent) {
    auto& arsenal = row<Arsenal>(agent);
    const Gear before = arsenal.in_hand();
    const Ticks was_reloading = arsenal.reloading;
    handle_weapon(arsenal, agent.intent, agent.content);
    if (arsenal.reloading > 0 && (was_reloading == 0 || arsenal.in_hand().serial != before.serial))
        arsenal.reloading = at_speed(arsenal.reloading, statuses(agent).stat(Stat::reload_speed));
    if (arsenal.in_hand().serial == before.serial && arsenal.in_hand().loaded > before.loaded)
        agent.cue(CueKind::reloaded, row<Body>(agent).position);
    agent.settle_focus();
    arsenal.trigger_spent = arsenal.trigger_spent && agent.intent.fire;
    if (agent.intent.fire && is_ready(arsenal, agent.content))
        shoot(agent, arsenal, *arsenal.weapon(agent.content));
    if (auto* handling = find_row<Handling>(agent))
        settle_weapons(*handling, arsenal, agent.content);
};

}  // namespace agent_rules

/// The points among the rules at which the server runs systems that no client predicts.
enum class StepPoint : std::uint8_t { admitted, about_to_walk, moved, about_to_attack };

/// Each rule runs for every agent before the next begins, so low ids get no head start.
/// `agents.each` visits them all, and `agents.each_acting` skips those whose input is late.
template <class Agents>
void step_agents(Agents& agents) {
    agents.each(agent_rules::admit);
    agents.reach(StepPoint::admitted);

    agents.each_acting(agent_rules::ride);
    agents.each_acting(agent_rules::exert);
    agents.each_acting(agent_rules::climb);
    agents.reach(StepPoint::about_to_walk);
    agents.each_acting(agent_rules::walk);
    agents.reach(StepPoint::moved);

    agents.each_acting(agent_rules::look);
    agents.each_acting(agent_rules::guard);
    agents.reach(StepPoint::about_to_attack);
    agents.each_acting(agent_rules::swing);
    agents.each_acting(agent_rules::fire);
    agents.each_acting(agent_rules::endure);
    agents.each_acting(agent_rules::cast);
}

}  // namespace sortie
