#pragma once

#include <array>

#include "shared/core/fields.hpp"
#include "shared/rules/curve.hpp"

namespace sortie {

/// A flyer goes in straight dashes, each from rest to rest.
struct FlyingDef {
    static constexpr std::size_t pieces = 64;

    /// Its top speed, in m/s.
    Real<0.1, 60> speed = 10;
    /// How long it takes to reach its top speed, and to stop.
    Seconds<0.01, 10> ramp = 0.4F;
    /// The shares of its top speed over the ramp, evenly spaced and joined by straight lines. The
    /// last must be at least 0.01.
    Curve curve{0, 1};
    /// The metres that it stays above a goal that is on the ground.
    Real<0, 20> hover = 2;
    /// The metres flown by the start of each piece of the ramp.
    Derived<std::array<float, pieces + 1>> integral;

    std::string fault() const {
        return curve.empty() || curve.back() >= 0.01F ? "" : "'curve' must end at 0.01 or more";
    }
    void integrate();

    float seconds_to_fly(float metres) const;
    /// Gives the metres flown after `seconds` of a dash that is `metres` long.
    float flown(float seconds, float metres) const;
};
SORTIE_FIELDS(FlyingDef, speed, ramp, curve, hover, integral);

}  // namespace sortie
