#pragma once

#include "shared/bake/geometry.hpp"

namespace sortie {

/// A level with a navmesh for placed geometry, and no markers yet. Throws InputError.
BakedLevel bake_navmesh(const Geometry& geometry, const BakeOptions& options,
                        std::vector<std::string>& warnings);

}  // namespace sortie
