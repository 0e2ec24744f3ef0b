#pragma once

#include "shared/bake/bake.hpp"

namespace sortie::gltf {

/// A double-sided face has no back, so a floor made of them may be wound either way, as it is once
/// mirrored. A sheet is a set of faces that are joined at their edges and wound alike.
class Sheets {
public:
    /// `double_sided` has an entry for each triangle of the mesh.
    Sheets(const Mesh& mesh, std::vector<bool> double_sided);

    /// Turns over the downward double-sided faces of each sheet that mostly faces down. A closed
    /// solid faces up as much as down, so it keeps its underside. The last triangles of `level`
    /// must be a copy of the mesh.
    void turn_upwards(Mesh& level, UpAxis up_axis) const;

private:
    std::vector<bool> double_sided_;
    std::vector<std::size_t> sheet_of_;  ///< It is empty if no face is double-sided.
};

}  // namespace sortie::gltf
