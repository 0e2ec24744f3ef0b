#include "sim/aim/looking.hpp"

#include <boost/container/small_vector.hpp>

#include "shared/rules/agents/readiness.hpp"
#include "shared/rules/projectiles/flight.hpp"
#include "shared/rules/weapons/weapon.hpp"

namespace sortie {

namespace {

void mark_changes(Events& events, const Sights& before, const Sights& after,
                  const Outlook& outlook) {
    const EntityId id = outlook.self.entity;
    if (after.facing_obstacle != before.facing_obstacle) {
        events.mark(after.facing_obstacle ? CueKind::obstacle_faced : CueKind::obstacle_cleared, id,
                    outlook.eye);
    }
    if (after.lock == before.lock) return;
    if (before.lock) events.mark(CueKind::lock_broken, id, outlook.eye, before.lock);
    if (after.lock) events.mark(CueKind::locked_on, id, outlook.eye, after.lock);
}

float range_needed(const Intent& intent, const Identity& npc, const Lookers& lookers,
                   const Content& content) {
    const bool swinging = intent.buttons.melee || lookers.swings.at(npc.entity).age > 0;
    if (!swinging && !intent.fire) return 0;
    const AgentDef& def = content.agent[npc.def];
    const Arsenal& arsenal = lookers.arsenals.at(npc.entity);
    const MeleeDef* melee = swinging ? melee_of(def, arsenal, content) : nullptr;
    const float reach = melee ? std::max<float>(melee->reach, melee->first_reach) : 0;
    if (!intent.fire || arsenal.cooldown > 1) return reach;
    return std::max(reach, intent.focus > 0 ? nearest_shot : def.aim.range.value);
}

}  // namespace

void aim_agents(Table<Sights>& sights, Table<Intent>& intents, Events& events,
                const Lookers& lookers, const Stage& stage) {
    const Content& content = stage.content;
    // Without friendly fire, enemies' shots can meet only these few.
    boost::container::small_vector<Figure, max_seats> players;
    std::ranges::copy_if(lookers.history.frame(0).figures, std::back_inserter(players),
                         [](const Figure& figure) { return figure.team != Team::enemies; });

    for (auto [id, own] : sights) {
        Intent& intent = intents.at(id);
        if (intent.waiting) continue;
        const Identity& agent = lookers.agents.at(id);
        const AgentDef& def = content.agent[agent.def];
        const auto outlook = [&, self = id] {
            return Outlook{agent, def.body.eye(lookers.bodies.at(self)),
                           lookers.history.frame(intent.rewind).figures, stage.collision,
                           content.match};
        };
        if (agent.seat != no_seat) {
            const Sights before = own;
            look(own, intent, def.aim, outlook());
            mark_changes(events, before, own, outlook());
            continue;
        }
        own.aim = intent.aim;
        const float range = range_needed(intent, agent, lookers, content);
        if (range <= 0) continue;
        Outlook view = outlook();
        if (!can_hit(agent, Team::enemies, content.match))
            view.figures = {players.data(), players.size()};
        intent.sighting = view.cast(intent.aim, range);
    }
}

}  // namespace sortie
