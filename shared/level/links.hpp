#pragma once

#include <cstdint>
#include <vector>

#include "shared/core/vec3.hpp"

namespace sortie {

SORTIE_ENUM(LinkKind, ladder, drop, jump, clamber, ride, pad);

inline constexpr std::size_t max_links = 32'768;

/// A way off a navmesh and back onto it, in one direction.
struct Link {
    LinkKind kind = LinkKind::ladder;
    std::uint8_t found = 0;     ///< This is 1 if the bake found it, and 0 if a marker made it.
    std::uint16_t fixture = 0;  ///< A ride is on this mover.
    Vec3 from;
    Vec3 take_off;  ///< This is the very edge, the foot of the wall, the pad or the mover's deck.
    Vec3 landing;   ///< This is the far edge, the top of the wall, or the deck at its other end.
    Vec3 to;

    float rise() const { return landing.y - take_off.y; }
};

/// What one kind of body can make. The default takes every link that a marker made.
struct LinkLimits {
    bool leaps = false;  ///< It also takes those that the bake found.
    float speed = 1000;
    float acceleration = 1e6F;
    float jump_height = 1000;
    float gravity = 20;
    float max_drop = 1000;
    float least_climb = 0;
    float greatest_climb = 0;

    bool allow(const Link& link) const;
};

/// The room that a body needs.
struct BodySize {
    float radius = 0;
    float height = 0;

    friend auto operator<=>(const BodySize&, const BodySize&) = default;
};

/// What a pack's agents ask of a level's navigation.
struct NavNeeds {
    std::vector<BodySize> bodies;
    bool leaps = false;
};

}  // namespace sortie
