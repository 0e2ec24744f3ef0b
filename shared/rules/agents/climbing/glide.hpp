#pragma once

#include "shared/level/collision.hpp"
#include "shared/rules/agents/movement.hpp"

namespace sortie {

/// A move of the feet along two straight legs, with collision off. It is checked before it begins.
struct Glide {
    Vec3 from;
    Vec3 corner;
    Vec3 to;
    float travelled = 0;

    /// Goes `metres` further and puts `position` there. True at the end.
    bool advance(Vec3& position, float metres);

    /// False for one that no rule could have made for a body at `position`.
    bool is_near(Vec3 position) const;
};
SORTIE_FIELDS(Glide, from, corner, to, travelled);

/// Whether a body could go straight from one place to the other, if it were `girth` times as wide.
/// As in walking, what is lower than a step does not count.
bool has_way(Vec3 from, Vec3 to, const BodyDef& def, const Collision& level, float girth = 1);

}  // namespace sortie
