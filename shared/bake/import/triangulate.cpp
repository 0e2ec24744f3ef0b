#include "shared/bake/import/triangulate.hpp"

#include <algorithm>

#include "shared/bake/geometry.hpp"
#include "shared/core/error.hpp"

namespace sortie {

std::span<const std::array<std::uint32_t, 3>> Triangulator::triangulate(
    std::span<const Vec3> face) {
    if (face.size() > max_corners) {
        throw InputError{"a face has more than the limit of {} corners; triangulate it on export",
                         max_corners};
    }
    triangles_.clear();
    flatten(face);
    // Starting at the second corner cuts a convex face into a fan, as other tools do.
    std::size_t tip = 1;
    std::size_t misses = 0;
    while (ring_.size() >= 3) {
        tip %= ring_.size();
        // A face that crosses itself may have no ear. It is cut all the same.
        if (ring_.size() > 3 && misses < ring_.size() && !is_ear(tip)) {
            ++tip;
            ++misses;
            continue;
        }
        const auto [a, b, c] = ear_at(tip);
        triangles_.push_back({a.index, b.index, c.index});
        ring_.erase(ring_.begin() + static_cast<std::ptrdiff_t>(tip));
        misses = 0;
    }
    return triangles_;
}

double Triangulator::turn(const Corner& a, const Corner& b, const Corner& c) {
    return (b.u - a.u) * (c.v - a.v) - (b.v - a.v) * (c.u - a.u);
}

/// Looks along the axis nearest to the face's normal, from the side where it is counter-clockwise.
void Triangulator::flatten(std::span<const Vec3> face) {
    Vec3 normal;
    for (std::size_t i = 2; i < face.size(); ++i) {
        normal += area_vector({face[0], face[i - 1], face[i]});
    }
    std::array axes{&Vec3::x, &Vec3::y, &Vec3::z};
    const auto along = [&](auto axis) { return std::abs(normal.*axis); };
    std::ranges::rotate(axes, std::ranges::max_element(axes, {}, along));
    if (normal.*axes[0] < 0) std::swap(axes[1], axes[2]);

    ring_.clear();
    for (std::uint32_t i = 0; i < face.size(); ++i) {
        ring_.push_back({face[i].*axes[1], face[i].*axes[2], i});
    }
}

std::array<Triangulator::Corner, 3> Triangulator::ear_at(std::size_t tip) const {
    const std::size_t size = ring_.size();
    return {ring_[(tip + size - 1) % size], ring_[tip], ring_[(tip + 1) % size]};
}

bool Triangulator::is_ear(std::size_t tip) {
    const auto ear = ear_at(tip);
    const double bend = turn(ear[0], ear[1], ear[2]);
    if (bend < 0) return false;
    if (bend == 0) {
        // A repeated corner or a spike encloses nothing and can go. A corner along a straight
        // edge stays, since a neighbouring face may use it.
        return (ear[1].u - ear[0].u) * (ear[2].u - ear[1].u) +
                   (ear[1].v - ear[0].v) * (ear[2].v - ear[1].v) <=
               0;
    }

    tests_left_ -= std::ssize(ring_);
    if (tests_left_ < 0) {
        throw InputError{"too many large concave faces; triangulate them on export"};
    }
    return std::ranges::none_of(ring_, [&](const Corner& point) {
        const auto same = [&](const Corner& c) { return c.u == point.u && c.v == point.v; };
        return turn(ear[0], ear[1], point) >= 0 && turn(ear[1], ear[2], point) >= 0 &&
               turn(ear[2], ear[0], point) >= 0 && std::ranges::none_of(ear, same);
    });
}

}  // namespace sortie
