#pragma once

#include "shared/core/table.hpp"
#include "shared/rules/agents/intent.hpp"
#include "shared/rules/combat/projectiles/projectile.hpp"
#include "shared/rules/maybe_id.hpp"

namespace sortie {

/// Only an agent that has ever pressed `use` has a row.
struct Hands {
    bool held = false;     ///< The button is down.
    bool pressed = false;  ///< It went down in this tick, and nothing has answered that yet.
    bool busy = false;     ///< Something has answered the hold in this tick.
    EntityId prop;
    MaybeId<ProjectileDef> caught;
    EntityId task;  ///< The teammate or object that it is holding the button on.
    Ticks progress = 0;

    bool full() const { return prop || caught; }

    /// Answers the button with one more tick of work on `subject`. True on the tick that ends it.
    bool work_on(EntityId subject, Ticks needed) {
        progress = task == subject ? progress + 1 : 1;
        task = subject;
        busy = true;
        pressed = false;
        return progress == std::max(needed, 1);
    }
};
SORTIE_FIELDS(Hands, held, pressed, busy, prop, caught, task, progress);

inline void read_use_buttons(Table<Hands>& hands, const Table<Intent>& intents) {
    for (const auto& [id, intent] : intents) {
        if (intent.buttons.use && !hands.contains(id)) hands.insert(id, {});
    }
    for (auto [id, own] : hands) {
        const Intent& intent = intents.at(id);
        own.pressed = intent.buttons.use && !own.held;
        if (intent.waiting) continue;
        own.held = intent.buttons.use;
        if (!std::exchange(own.busy, false)) own.task = {};
    }
}

}  // namespace sortie
