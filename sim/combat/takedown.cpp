#include "sim/combat/takedown.hpp"

#include "shared/rules/combat/readiness.hpp"

namespace sortie {

namespace {

bool is_helpless(EntityId id, const MeleeInputs& melee_inputs) {
    const Identity* agent = melee_inputs.agents.find(id);
    if (!agent || agent->team != Team::enemies) return false;
    return melee_inputs.conditions.at(id).has(StandardStatus::stunned) ||
           melee_inputs.awareness.at(id).unaware();
}

}  // namespace

void start_takedowns(Table<Takedown>& takedowns, Table<Intent>& intents, Events& events,
                     const Table<Swing>& swings, const MeleeInputs& melee_inputs,
                     const Content& content) {
    for (auto [id, intent] : intents) {
        if (!intent.buttons.melee) continue;
        const Identity& agent = melee_inputs.agents.at(id);
        const MeleeDef* melee =
            melee_of(content.agent[agent.def], melee_inputs.arsenals.at(id), content);
        const auto [victim, distance] = intent.sighting;
        if (agent.seat == no_seat || !melee || distance > melee->takedown_range) continue;
        if (const Ticks age = swings.at(id).age; age > 0 && age < melee->duration()) continue;
        if (!is_helpless(victim, melee_inputs) ||
            content.match.are_allied(agent, melee_inputs.agents.at(victim)) ||
            std::ranges::count(takedowns.rows(), victim, &Takedown::victim) > 0)
            continue;
        takedowns.insert(id, {victim, melee->takedown_time.ticks});
        intent.buttons.melee = intent.fire = false;
        events.interruption.push_back(victim);
        events.mark(CueKind::takedown, id, melee_inputs.bodies.at(victim).position, victim);
    }
}

void run_takedowns(Table<Takedown>& takedowns, Table<Intent>& intents, Events& events,
                   const MeleeInputs& melee_inputs, const Content& content) {
    takedowns.erase_if([&](EntityId id, Takedown& takedown) {
        const Condition& condition = melee_inputs.conditions.at(id);
        const Identity* victim = melee_inputs.agents.find(takedown.victim);
        if (!victim || condition.has(StandardStatus::downed) ||
            condition.has(StandardStatus::stunned))
            return true;

        const Identity& attacker = melee_inputs.agents.at(id);
        const Vec3 eye = content.agent[attacker.def].body.eye(melee_inputs.bodies.at(id));
        const Vec3 chest =
            content.agent[victim->def].body.at(melee_inputs.bodies.at(takedown.victim)).centre();
        Intent& intent = intents.at(id);
        intent.move = normalised(flat(chest - eye));
        intent.aim = Aim::along(chest - eye);
        if (--takedown.left > 0) return false;
        events.damage.push_back(
            {.source = attacker, .target = takedown.victim, .type = DamageType::takedown});
        return true;
    });
}

}  // namespace sortie
