#pragma once

#include <LinearMath/btTransform.h>

#include "shared/core/vec3.hpp"

namespace sortie {

inline btVector3 to_bullet(Vec3 v) {
    return {v.x, v.y, v.z};
}
inline Vec3 from_bullet(const btVector3& v) {
    return {v.x(), v.y(), v.z()};
}
inline btTransform placed_at(Vec3 v) {
    return btTransform{btMatrix3x3::getIdentity(), to_bullet(v)};
}

}  // namespace sortie
