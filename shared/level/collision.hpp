#pragma once

#include <array>
#include <memory>
#include <optional>

#include "shared/level/baked_level.hpp"
#include "shared/level/doors.hpp"
#include "shared/level/shapes.hpp"

namespace sortie {

class TriangleTree;

struct Hit {
    float fraction = 0;
    Vec3 normal;  ///< It faces the sweep, whichever side it came from.
};

struct FaceHit {
    Vec3 position;
    bool from_behind = false;
};

struct Contact {
    float depth = 0;
    Vec3 normal;  ///< It points the way out of the overlap.
};

/// The only triangles that some sweep can touch, if they are few enough to list.
struct CandidateTriangles {
    std::array<std::uint32_t, 3> triangles{};
    std::uint32_t count = ~0U;

    bool are_known() const { return count <= triangles.size(); }
};

/// What lies ahead of a sweep, whichever doors are shut later.
struct Prospect {
    float clear = 1;  ///< This share of the sweep is certain to touch nothing. It may understate.
    CandidateTriangles suspects;
};

/// Questions about a level's triangles. Bullet makes each exact test, on one nearby triangle at a
/// time, and equal answers go to the lower triangle. Copies share the triangles, so each match has
/// one of its own, with its own doors shut.
class Collision {
public:
    /// The doors begin open.
    explicit Collision(Mesh mesh, std::span<const Door> doors = {});

    void shut(DoorMask doors) { shut_ = doors; }
    bool any_door_is_shut() const { return shut_ != 0; }

    const Mesh& mesh() const { return *mesh_; }
    const Box& bounds() const { return bounds_; }

    std::optional<Hit> cast(const Sweep& sweep, const CandidateTriangles& suspects = {}) const;

    /// Finds the first triangle between two points. Of two that are back to back, the front wins.
    std::optional<FaceHit> first_face(Vec3 from, Vec3 to) const;

    /// Whether anything lies between two points.
    bool blocked(Vec3 from, Vec3 to) const;

    /// The suspects hold for any part of the sweep, up to a share of `margin` past what is clear.
    Prospect look_along(const Sweep& sweep, float margin) const;

    /// Finds the deepest overlap. A triangle that cuts the capsule's axis goes unnoticed, so move a
    /// capsule by less than its radius between calls.
    std::optional<Contact> deepest_contact(const Capsule& capsule) const;

    /// Fills `found` with the triangles whose bounds overlap the box and which may touch it, in
    /// order. If there are more than `most`, it keeps those whose bounds are nearest its centre.
    void triangles_in(const Box& box, std::size_t most, std::vector<std::uint32_t>& found) const;

private:
    bool is_solid(std::uint32_t triangle) const {
        return triangle < first_door_triangle_ ||
               (shut_ >> (triangle - first_door_triangle_) / triangles_in_a_door & 1U) != 0;
    }

    std::size_t first_door_triangle_;
    DoorMask shut_ = 0;
    std::shared_ptr<const Mesh> mesh_;
    Box bounds_;
    std::shared_ptr<const TriangleTree> tree_;
};

}  // namespace sortie
