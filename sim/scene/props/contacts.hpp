#pragma once

#include <array>

#include <boost/container/static_vector.hpp>

#include "shared/rules/scene/prop_solid.hpp"

// Bullet gathers a resting body's contact points over several ticks, which would be hidden state.
// These find them all at once, by clipping the two faces that meet against each other.

namespace sortie {

struct PropContact {
    struct Spot {
        Vec3 offset;    ///< From the first solid's centre.
        float gap = 0;  ///< Negative in an overlap.
    };
    static constexpr std::size_t max_points = 24;

    Vec3 normal;  ///< Pushes the first solid away.
    boost::container::static_vector<Spot, max_points> points;
};

/// The places where the two are within `reach` of each other.
PropContact contact_between(const PropSolid& first, const PropSolid& second, float reach);
PropContact contact_between(const PropSolid& solid, std::array<Vec3, 3> triangle, float reach);

}  // namespace sortie
