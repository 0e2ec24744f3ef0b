#pragma once

#include "shared/content/definitions.hpp"
#include "shared/rules/combat/projectiles/pose.hpp"

namespace sortie {

SORTIE_ENUM(PathRepeat, none, shift, turn);

inline constexpr std::size_t max_pack_curves = 4096;

/// A path cut into short straight pieces, each with its distance from the start.
struct PathTable {
    struct Entry {
        double distance = 0;
        Vec3d point;
    };

    std::vector<Entry> entries;
    Vec3d end_tangent;
    Pose next;  ///< The space of a repeat, within that of the one before.
};

/// A chain of cubic Béziers that starts at the muzzle, with +Z along the aim.
struct PathDef {
    /// A chain of cubic Béziers from the muzzle, with +Z along the aim. Each curve is two control
    /// points and its end, and there must be at least one.
    std::vector<Vec3> points;
    /// What follows the end: `none` flies straight on, `shift` starts the path again from there,
    /// and `turn` also turns it to leave along the end's tangent.
    PathRepeat repeat = PathRepeat::none;
    /// The size of each repeat, against the one before.
    Real<0.1, 10> scale = 1;
    Derived<PathTable> table;

    std::string fault() const;
    void measure();

    /// The point that is this many metres along it.
    Vec3d at(double distance) const;
};
SORTIE_FIELDS(PathDef, points, repeat, scale, table);

}  // namespace sortie
