#pragma once

// Works out from a mesh's shape what is most likely wrong with it, and which flag mends that.

#include <string>
#include <vector>

#include "shared/bake/geometry.hpp"
#include "shared/nav/nav_mesh.hpp"

namespace sortie {

/// Formats the box as a flag, such as "--bounds=0,0,0,20,4,20".
std::string bounds_flag(const Box& box);

std::string explain_out_of_range(const Box& box, const BakeOptions& options);

/// `excess` says which limit the level is over.
std::string explain_too_large(const Box& box, std::string_view excess, const BakeOptions& options);

std::string explain_nothing_walkable(const Geometry& geometry, const BakeOptions& options);

/// Lists the signs that a level which did bake is not what its maker meant. `headroom` is
/// the mean height of the main island's ceiling, or zero if it has none.
std::vector<std::string> doubts_about(const Geometry& geometry, const NavMesh& nav,
                                      const BakeOptions& options, float headroom = 0);

}  // namespace sortie
