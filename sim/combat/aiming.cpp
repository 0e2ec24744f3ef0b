#include "sim/combat/aiming.hpp"

#include <boost/container/small_vector.hpp>

#include "shared/rules/combat/projectiles/flight.hpp"
#include "shared/rules/combat/readiness.hpp"
#include "shared/rules/combat/weapons/weapon.hpp"

namespace sortie {

namespace {

float range_needed(const Intent& intent, const Identity& npc, const AimInputs& inputs,
                   const Content& content) {
    const bool swinging = intent.buttons.melee || inputs.swings.at(npc.entity).age > 0;
    if (!swinging && !intent.fire) return 0;
    const AgentDef& def = content.agent[npc.def];
    const Arsenal& arsenal = inputs.arsenals.at(npc.entity);
    const MeleeDef* melee = swinging ? melee_of(def, arsenal, content) : nullptr;
    const float reach = melee ? std::max<float>(melee->reach, melee->first_reach) : 0;
    if (!intent.fire || arsenal.cooldown > 1) return reach;
    return std::max(reach, intent.focus > 0 ? nearest_shot : def.aim.range.value);
}

}  // namespace

void aim_npcs(Table<AimState>& aim_states, Table<Intent>& intents, const AimInputs& inputs,
              const Stage& stage) {
    const Content& content = stage.content;
    // Without friendly fire, the shots of a horde can meet only these few. The newest agent is
    // most likely to be of it.
    const std::span<const Hitbox> all = inputs.history.frame(0).figures;
    const Faction horde = all.empty() ? Faction::of(Team::enemies) : faction_of(all.back());
    const auto is_other = [&](const Hitbox& hitbox) { return faction_of(hitbox) != horde; };
    boost::container::small_vector<Hitbox, max_seats> others;
    bool others_listed = false;

    for (auto [id, own] : aim_states) {
        const Identity& agent = inputs.agents.at(id);
        if (agent.seat != no_seat) continue;
        Intent& intent = intents.at(id);
        own.aim = intent.aim;
        const float range = range_needed(intent, agent, inputs, content);
        if (range <= 0) continue;
        AimContext view{agent, content.agent[agent.def].body.eye(inputs.bodies.at(id)),
                        inputs.history.frame(intent.rewind).figures, stage.collision,
                        content.match};
        if (!can_hit(agent, horde, content.match)) {
            if (!others_listed) std::ranges::copy_if(all, std::back_inserter(others), is_other);
            others_listed = true;
            view.figures = {others.data(), others.size()};
        }
        intent.sighting = view.cast(intent.aim, range);
    }
}

}  // namespace sortie
