#include "shared/rules/ai/attack.hpp"
#include "shared/rules/combat/aim/lead.hpp"
#include "sim/ai/brains/ability_choice.hpp"
#include "sim/ai/brains/thinker.hpp"

namespace sortie {

namespace {

/// Near enough that its bearing changes too quickly to wait for the next look.
bool is_close(Vec3 point, const Body& body) {
    constexpr float range = 5;
    return length_squared(point - body.position) < range * range;
}

AbilityScorer appraiser_of(const Thinker& thinker) {
    return {thinker.id, thinker.world, thinker.context.caches.crowd, thinker.context.stage,
            thinker.context.caches.scripts.get()};
}

}  // namespace

bool Thinker::ask_for_attack(int weight) {
    if (weight <= 0) return true;
    Engagement& engagement = world.engagements.at(id);
    // A cast at a player keeps its ticket, though the agent may have turned to an NPC meanwhile.
    const bool casts_at_player =
        caster.ability && engagement.player && caster.target == engagement.player;
    if (!casts_at_player && !needs_ticket()) return static_cast<bool>(mind.target);
    return engagement.player &&
           context.caches.tickets.ask_for_attack(engagement, weight, content.tactics, now);
}

void Thinker::end_attack(const NodeCall& call) {
    // The ticket is shared with any other of its nodes that is attacking.
    const std::vector<TreeNode>& nodes = def.brain.compiled.value->nodes;
    for (std::size_t other = 0; other < nodes.size(); ++other) {
        const bool attacks = nodes[other].kind == NodeKind::attack_ticket ||
                             nodes[other].kind == NodeKind::use_ability;
        if (attacks && other != call.index && brain.nodes[other].status == NodeStatus::running)
            return;
    }
    context.caches.tickets.end_attack(world.engagements.at(id));
}

void Thinker::face(Vec3 point) {
    // Aiming is the dearest part of thinking, and no shot depends on this.
    if (just_looked() || is_close(point, body)) intent.aim = Aim::along(point - eye());
    aimed = true;
}

NodeStatus Thinker::shoot(const NodeCall& call) {
    if (!mind.visible) return NodeStatus::failure;
    const Arsenal& arsenal = world.arsenals.at(id);
    if (!arsenal.is_armed() && !def.melee) return NodeStatus::failure;
    const NodeStatus status = time_is_up(call, 0) ? NodeStatus::success : NodeStatus::running;
    aimed = true;
    intent.buttons.scope = was_scoped;

    // Aiming matters only for a shot or a fresh look.
    const Body& target = world.bodies.at(mind.target);
    const bool ready = arsenal.in_hand().weapon && arsenal.cooldown <= 1 && arsenal.reloading <= 1;
    const bool close = is_close(target.position, body);
    if (!ready && !close && !just_looked()) return status;

    const BodyDef& target_def = content.agent[world.agents.at(mind.target).def].body;
    const Attack plan =
        plan_attack(def, body, arsenal, {target_def.at(target), flat(target.velocity)}, content);
    const bool reacted = now - mind.seen_since >= def.brain.reaction.ticks;
    intent.aim = plan.aim;
    intent.focus = plan.focus;
    intent.quarry = mind.target;
    intent.weapon = plan.weapon;
    intent.fire = plan.fire && reacted;
    intent.buttons.melee = plan.melee && reacted;
    intent.buttons.scope = plan.scope;
    return status;
}

void Thinker::begin_cast(const NodeCall& call, DefId<AbilityDef> ability) {
    const AbilityDef& chosen = content.ability[ability];
    const auto tell =
        static_cast<Ticks>(chosen.on_beat ? content.match.next_beat(now + chosen.tell.ticks) - now
                                          : chosen.tell.ticks);
    sortie::begin_cast(
        {caster, world.agilities.at(id), world.arsenals.at(id), world.afflictions.find(id)},
        ability_user(id, world, content), ability, mind.target, tell);
    context.events.tell.push_back({id, mind.target, ability, tell});
    brain.casting_node = call.index;
    brain.choice = {};
}

NodeStatus Thinker::keep_casting(const NodeCall& call) {
    if (brain.casting_node != call.index) return NodeStatus::failure;
    if (!caster.ability) return status_if(caster.completed);
    const AbilityDef& ability = content.ability[*caster.ability];
    const Identity* target = world.agents.find(caster.target);
    const bool turning = caster.clock == caster.began ||
                         (ability.tracks && (caster.clock <= caster.strikes || ability.pattern));
    aimed = true;
    if (target && turning && caster.charge == Vec3{}) {
        const Body& there = world.bodies.at(caster.target);
        Vec3 point = content.agent[target->def].body.at(there).centre();
        if (ability.projectile)
            point = lead_point(eye(), point, flat(there.velocity),
                               content.projectile[*ability.projectile]);
        intent.aim = Aim::along(point - eye());
    }
    return NodeStatus::running;
}

bool Thinker::has_ability_ready() {
    if (!mind.target || caster.ability) return false;
    const WeaponDef* weapon = world.arsenals.at(id).weapon(content);
    if (def.brain.abilities.empty() && def.abilities.empty() &&
        (!weapon || weapon->abilities.empty()) && !world.afflictions.contains(id))
        return false;
    const auto choose = [&] {
        brain.chosen_at = now;
        brain.choice = appraiser_of(*this).choose();
    };
    // Choosing once for each look keeps its traces in step with the ration of sight.
    if (brain.chosen_at < mind.last_look) choose();
    const auto may_begin = [&] {
        return brain.choice && ask_for_attack(content.ability[*brain.choice].intensity);
    };
    if (now - mind.seen_since < def.brain.reaction.ticks || !may_begin()) return false;
    if (brain.chosen_at != now) choose();
    return may_begin();
}

NodeStatus Thinker::use_ability(const NodeCall& call) {
    if (call.fresh()) {
        if (!has_ability_ready()) return NodeStatus::failure;
        begin_cast(call, *brain.choice);
    }
    if (caster.ability && brain.casting_node == call.index) {
        const bool permitted = ask_for_attack(content.ability[*caster.ability].intensity);
        if (!permitted && caster.clock <= caster.strikes) caster.end(false, content, caster.clock);
    }
    const NodeStatus status = keep_casting(call);
    if (status != NodeStatus::running) end_attack(call);
    return status;
}

NodeStatus Thinker::cast(const NodeCall& call) {
    if (call.fresh()) {
        const DefId<AbilityDef> ability = call.node.arguments[0].literal.id<AbilityDef>();
        if (appraiser_of(*this).appraise(ability).objection != AbilityBlocker::none)
            return NodeStatus::failure;
        begin_cast(call, ability);
    }
    return keep_casting(call);
}

NodeStatus Thinker::bombing_run(const NodeCall& call) {
    Flyer* flyer = world.flyers.find(id);
    if (!flyer) return NodeStatus::failure;
    if (call.fresh()) {
        const DefId<AbilityDef> ability = call.node.arguments[0].literal.id<AbilityDef>();
        if (flyer->age > 0 ||
            appraiser_of(*this).appraise(ability).objection != AbilityBlocker::none)
            return NodeStatus::failure;
        const Vec3 centre = def.body.at(body).centre();
        const Vec3 over = flat(believed_position(mind, world.bodies) - centre);
        const Vec3 end =
            centre + over + normalised(over) * std::clamp(number(call, 1), 0.0F, 50.0F);
        if (!context.caches.air.is_clear(centre, end) || !context.caches.air.is_in_free_air(end))
            return NodeStatus::failure;
        flyer->dash(centre, end);
        flyer->path = {};
        begin_cast(call, ability);
    }
    const NodeStatus status = keep_casting(call);
    return flyer->age > 0 ? NodeStatus::running : status;
}

}  // namespace sortie
