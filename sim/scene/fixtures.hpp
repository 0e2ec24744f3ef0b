#pragma once

#include "shared/level/fixtures.hpp"

namespace sortie {

/// A mover or a sliding door.
struct Mover {
    FixtureId fixture = 0;
    Vec3 start;  ///< This and `position` are of the middle of its base.
    Vec3 position;
    Motion motion;
    bool at_end = false;  ///< It is meant to be at the end of its track, though it may not yet be.

    using KeptAtCheckpoint = FieldList<&Mover::at_end>;
};
SORTIE_FIELDS(Mover, fixture, start, position, motion, at_end);

/// A wall that breaks.
struct Wall {
    FixtureId fixture = 0;
    Vec3 position;  ///< This is its centre.
    float health = 0;
    float full_health = 0;
};
SORTIE_FIELDS(Wall, fixture, position, health, full_health);

/// A network player rides a mover as it was on their screen. Everything else in the world sees them
/// where that mover has got to by now.
struct RiderLag {
    Vec3 own;
    Vec3 present;
};
SORTIE_FIELDS(RiderLag, own, present);

}  // namespace sortie
