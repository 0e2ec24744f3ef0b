#pragma once

#include <map>

#include "shared/bake/import/mesh_file.hpp"
#include "tests/support/errors.hpp"

namespace sortie::testing {

/// Contents by path.
using Files = std::map<std::string, std::string>;

inline const std::string floor_obj = "v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\nf 1 2 3 4\n";

inline FileSource source_of(Files files) {
    return [files = std::move(files)](const std::string& path) -> std::optional<Bytes> {
        if (!files.contains(path)) return std::nullopt;
        return to_bytes(as_bytes(files.at(path)));
    };
}

inline Imported imported(const std::string& path, const std::string& contents) {
    return import_mesh_file(path, source_of({{path, contents}}), {});
}

inline std::string import_error(const std::string& path, const std::string& contents) {
    return error_from([&] { imported(path, contents); });
}

/// The area of the triangles as seen from above; those that face down count against it.
inline float upward_area(const Mesh& mesh) {
    float area = 0;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) area += area_vector(mesh.corners(i)).y;
    return area;
}

}  // namespace sortie::testing
