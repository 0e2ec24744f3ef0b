#pragma once

#include "shared/bake/geometry.hpp"

namespace sortie {

/// Bakes placed geometry into a level with a navmesh and no markers yet. Throws InputError.
BakedLevel bake_navmesh(const Geometry& geometry, const BakeOptions& options,
                        std::vector<std::string>& warnings);

}  // namespace sortie
