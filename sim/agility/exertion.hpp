#pragma once

#include "shared/core/table.hpp"
#include "sim/events.hpp"
#include "sim/stage.hpp"

namespace sortie {

inline void exert_agents(Table<Agility>& agilities, Table<Body>& bodies, Table<Intent>& intents,
                         Events& events, const Table<Identity>& agents, const Stage& stage) {
    for (auto [id, agility] : agilities) {
        Intent& intent = intents.at(id);
        if (intent.waiting) continue;
        const AgentDef& def = stage.content.agent[agents.at(id).def];
        Body& body = bodies.at(id);
        exert(body, agility, intent, def, stage.collision, stage.content.match);
        if (agility.dash_left == def.dash.duration.ticks)
            events.mark(CueKind::dashed, id, body.position);
    }
}

}  // namespace sortie
