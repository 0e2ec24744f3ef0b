#pragma once

#include <array>

#include "shared/core/fields.hpp"
#include "shared/rules/curve.hpp"

namespace sortie {

/// A flyer goes in straight dashes, each from rest to rest.
struct FlyingDef {
    static constexpr std::size_t pieces = 64;

    Real<0.1, 60> speed = 10;
    Seconds<0.01, 10> ramp = 0.4F;  ///< Speeding up takes this long, and so does slowing down.
    Curve curve{0, 1};              ///< This multiplies the speed along the ramp.
    Real<0, 20> hover = 2;  ///< It stays this many metres above a goal that is on the ground.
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
