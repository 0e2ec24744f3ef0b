#pragma once

#include "shared/bake/geometry.hpp"

namespace sortie {

/// Bakes placed geometry into a level with a navmesh and no markers yet. It has no tiles if there
/// is nowhere to walk. Throws InputError.
BakedLevel bake_navmesh(const Geometry& geometry, const BakeOptions& options,
                        std::vector<std::string>& warnings);

}  // namespace sortie
