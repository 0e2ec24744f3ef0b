#pragma once

#include "shared/core/table.hpp"
#include "shared/rules/weapons/weapon.hpp"
#include "sim/events.hpp"
#include "sim/stage.hpp"

namespace sortie {

inline void fire_weapons(Table<Arsenal>& arsenals, Events& events, const Table<Identity>& agents,
                         const Table<Intent>& intents, const Table<Body>& bodies,
                         const Stage& stage) {
    for (auto [id, arsenal] : arsenals) {
        const Intent& intent = intents.at(id);
        if (intent.waiting) continue;
        const Gear before = arsenal.in_hand();
        handle_weapon(arsenal, intent, stage.content);
        const Body& body = bodies.at(id);
        if (arsenal.in_hand().serial == before.serial && arsenal.in_hand().loaded > before.loaded) {
            events.mark(CueKind::reloaded, id, body.position);
        }
        pull_trigger(arsenal, intent, {agents.at(id), body, stage.collision}, stage.content,
                     events.shot);
    }
}

}  // namespace sortie
