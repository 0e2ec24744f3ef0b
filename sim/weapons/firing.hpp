#pragma once

#include "shared/core/table.hpp"
#include "sim/events.hpp"

namespace sortie {

inline void fire_weapons(Table<Arsenal>& arsenals, Events& events, const Table<Identity>& agents,
                         const Table<Intent>& intents, const Table<Body>& bodies,
                         const Content& content) {
    for (auto [id, arsenal] : arsenals) {
        const Intent& intent = intents.at(id);
        if (intent.waiting) continue;
        use_weapon(arsenal, intent, agents.at(id), bodies.at(id).position, content, events.shot);
    }
}

}  // namespace sortie
