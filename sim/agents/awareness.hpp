#pragma once

#include "shared/rules/content.hpp"

namespace sortie {

struct Awareness {
    MaybeId<AlertDef> profile;  ///< With none, it notices at once.
    Alertness alertness = Alertness::idle;
    float meter = 0;
    EntityId target;  ///< Only while it is alert.
    bool visible = false;
    Vec3 last_known;  ///< Of its target, or of what it glimpsed or heard.
    Tick seen_since = 0;
    Tick last_seen = 0;  ///< Or told of. A search counts from here too.
    Tick last_look = 0;
    Tick next_look = 0;

    /// Whether a player could yet creep up on it.
    bool unaware() const { return alertness != Alertness::alert; }

    /// Makes it alert to someone, who is out of sight until it next looks.
    void turn_to(EntityId opponent, Vec3 place, Tick now) {
        visible = visible && target == opponent;
        alertness = Alertness::alert;
        meter = 1;
        target = opponent;
        last_known = place;
        last_seen = now;
        if (!visible) next_look = std::min(next_look, now + 1);
    }
};
SORTIE_FIELDS(Awareness, profile, alertness, meter, target, visible, last_known, seen_since,
              last_seen, last_look, next_look);

}  // namespace sortie
