#include "shared/rules/combat/melee.hpp"

namespace sortie {

bool swing_weapon(Swing& swing, Intent& intent, const MeleeDef* def) {
    if (!def || swing.age >= def->duration()) swing = {};
    if (!def || (swing.age <= 0 && !intent.buttons.melee)) return false;
    intent.fire = false;
    swing.age = std::max(swing.age, 0) + 1;

    const Ticks into_window = swing.age - def->wind_up.ticks;
    if (swing.struck || into_window < 1 || into_window > def->active.ticks) return false;
    const float share = static_cast<float>(into_window) / static_cast<float>(def->active.ticks);
    const float reach = def->first_reach + (def->reach - def->first_reach) * share;
    swing.struck = intent.sighting.agent && intent.sighting.distance <= reach;
    return swing.struck;
}

}  // namespace sortie
