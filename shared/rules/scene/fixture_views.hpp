#pragma once

#include "shared/core/quantised.hpp"
#include "shared/level/fixtures.hpp"

namespace sortie {

/// A mover or a sliding door. Its row changes only when it is sent somewhere.
struct MoverView {
    /// A client predicts against it, so its changes go before those of other rows.
    static constexpr bool urgent = true;

    Point position;  ///< This is the start of its track.
    FixtureId fixture = 0;
    Motion motion;
};
SORTIE_FIELDS(MoverView, position, fixture, motion);

struct WallView {
    Point position;
    FixtureId fixture = 0;
    std::uint8_t health_percent = 100;
};
SORTIE_FIELDS(WallView, position, fixture, health_percent);

}  // namespace sortie
