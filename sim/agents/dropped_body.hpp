#pragma once

#include "shared/core/tick.hpp"
#include "shared/rules/content.hpp"

namespace sortie {

class Collision;

/// Something small that falls, stops at walls, and lies where it lands.
struct DroppedBody {
    static constexpr float radius = 0.15F;

    Vec3 position;
    Vec3 velocity;
    bool resting = false;

    void fall(const Collision& level, const MatchRules& rules);
};
SORTIE_FIELDS(DroppedBody, position, velocity, resting);

/// A weapon or an item that no one holds.
struct Pickup {
    DroppedBody body;
    Gear gear;
    MaybeId<ItemDef> item;
    Tick expires = never;
};
SORTIE_FIELDS(Pickup, body, gear, item, expires);

}  // namespace sortie
