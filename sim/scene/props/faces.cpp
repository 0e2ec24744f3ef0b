#include "sim/scene/props/faces.hpp"

namespace sortie {
namespace {

PropFace box_face_towards(Vec3 half, Vec3 direction) {
    std::array axes{Vec3{half.x, 0, 0}, Vec3{0, half.y, 0}, Vec3{0, 0, half.z}};
    const std::array shares{std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)};
    std::swap(axes[0], axes[std::ranges::max_element(shares) - shares.begin()]);
    const auto [out, u, v] = axes;
    const Vec3 middle = dot(out, direction) < 0 ? -out : out;
    return {middle + u + v, middle - u + v, middle - u - v, middle + u - v};
}

PropFace cylinder_face_towards(Vec3 half, Vec3 direction) {
    constexpr float diagonal = std::numbers::sqrt2_v<float> / 2;
    // Standing square, any corner would do, and a fixed one keeps the octagon from spinning.
    const bool square = length_squared(flat(direction)) < 1e-6F;
    const Vec3 u = (square ? Vec3{1, 0, 0} : normalised(flat(direction))) * half.x;
    if (std::abs(direction.y) < diagonal) return {u + up(half.y), u - up(half.y)};
    const Vec3 cap = up(direction.y < 0 ? -half.y : half.y);
    const Vec3 v = cross(u, up(1));
    const Vec3 s = (u + v) * diagonal;
    const Vec3 t = (v - u) * diagonal;
    return {cap + u, cap + s, cap + v, cap + t, cap - u, cap - s, cap - v, cap - t};
}

PropFace part_of_face_within(const PropFace& face, Vec3 edge, Vec3 inwards) {
    constexpr float overhang = 1e-3F;  // So that nothing falls between two triangles.
    PropFace kept;
    const auto keep = [&](Vec3 corner) {
        if (kept.size() < PropFace::capacity()) kept.push_back(corner);
    };
    for (std::size_t i = 0; i < face.size(); ++i) {
        const Vec3 from = face[i];
        const Vec3 to = face[(i + 1) % face.size()];
        const float from_depth = dot(from - edge, inwards) + overhang;
        const float to_depth = dot(to - edge, inwards) + overhang;
        if (from_depth >= 0) keep(from);
        const bool retraced = face.size() == 2 && i == 1;
        if ((from_depth >= 0) == (to_depth >= 0) || retraced) continue;
        keep(lerp(from, to, from_depth / (from_depth - to_depth)));
    }
    return kept;
}

}  // namespace

PropFace face_towards(const PropSolid& solid, Vec3 direction) {
    if (solid.shape == PropShape::ball) return {solid.centre + direction * solid.half.x};
    const Vec3 own = solid.orientation.to_local(direction);
    PropFace face = solid.shape == PropShape::box ? box_face_towards(solid.half, own)
                                                  : cylinder_face_towards(solid.half, own);
    for (Vec3& corner : face) corner = solid.centre + solid.orientation.to_world(corner);
    return face;
}

PropFace part_over(PropFace face, const PropFace& base, Vec3 direction) {
    for (std::size_t i = 0; i < base.size(); ++i) {
        const Vec3 along = base[(i + 1) % base.size()] - base[i];
        Vec3 inwards = along;
        if (base.size() > 2) {
            inwards = cross(direction, along);
            if (dot(inwards, base[(i + 2) % base.size()] - base[i]) < 0) inwards = -inwards;
        }
        face = part_of_face_within(face, base[i], normalised(inwards));
    }
    return face;
}

}  // namespace sortie
