#pragma once

#include <memory>
#include <optional>

#include "shared/level/baked_level.hpp"
#include "shared/level/shapes.hpp"

namespace sortie {

class TriangleTree;

struct Hit {
    float fraction = 0;
    Vec3 normal;  ///< Faces the sweep, whichever side it came from.
};

struct Contact {
    float depth = 0;
    Vec3 normal;  ///< The way out.
};

/// Questions about a level's triangles. Bullet makes each exact test, on one nearby triangle at a
/// time, and equal answers go to the lower triangle. It never changes, so all threads share one.
class Collision {
public:
    explicit Collision(Mesh mesh);

    const Mesh& mesh() const { return mesh_; }
    const Box& bounds() const { return bounds_; }

    std::optional<Hit> cast(const Sweep& sweep) const;

    /// Whether anything lies between two points.
    bool blocked(Vec3 from, Vec3 to) const;

    /// A share of the sweep that is certain to touch nothing. It may understate.
    float clear_fraction(const Sweep& sweep) const;

    /// The deepest overlap. A triangle that cuts the capsule's axis goes unnoticed, so move a
    /// capsule by less than its radius between calls.
    std::optional<Contact> deepest_contact(const Capsule& capsule) const;

    /// Fills `found` with the triangles whose bounds overlap the box and which may touch it, in
    /// order. If there are more than `most`, it keeps those whose bounds are nearest its centre.
    void triangles_in(const Box& box, std::size_t most, std::vector<std::uint32_t>& found) const;

private:
    Mesh mesh_;
    Box bounds_;
    std::shared_ptr<const TriangleTree> tree_;
};

}  // namespace sortie
