#pragma once

#include <span>

#include <boost/qvm/mat.hpp>

#include "shared/bake/import/gltf/json_value.hpp"
#include "shared/core/vec3.hpp"

namespace sortie::gltf {

/// A transform is kept in doubles, so that a deep hierarchy far from the origin loses nothing.
class Transform {
public:
    Transform();
    /// The rotation is a quaternion: x, y, z, w.
    Transform(std::span<const double> translation, std::span<const double> rotation,
              std::span<const double> scale);

    /// A node's own matrix, or its translation, rotation and scale.
    static Transform of(const JsonValue& node);

    /// Applies `inner` first.
    Transform operator*(const Transform& inner) const;

    Vec3 point(Vec3 local) const { return apply(local, 1); }
    Vec3 direction(Vec3 local) const { return apply(local, 0); }

    /// Whether it turns triangles inside out.
    bool mirrors() const;

private:
    Vec3 apply(Vec3 local, double w) const;

    boost::qvm::mat<double, 4, 4> matrix_;
};

}  // namespace sortie::gltf
