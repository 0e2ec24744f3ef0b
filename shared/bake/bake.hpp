#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "shared/level/baked_level.hpp"

namespace sortie {

SORTIE_ENUM(UpAxis, y, z);

struct BakeOptions {
    float scale = 1;
    UpAxis up = UpAxis::y;
    std::optional<Box> bounds;  ///< After scaling and turning.
    NavSettings nav;
};

struct BakeResult {
    BakedLevel level;
    std::vector<std::string> warnings;
};

/// Gives a file's bytes, or nothing if there is no such file.
using FileSource = std::function<std::optional<Bytes>(const std::string& path)>;

/// Bakes the mesh file `path`, with the markers of `NAME.markers.toml` if that lies beside it.
/// Throws InputError.
BakeResult bake_level(const std::string& path, const FileSource& files, const BakeOptions& options);

/// Bakes triangles that are already in metres with Y up. Throws InputError.
BakeResult bake_mesh(Mesh mesh, const BakeOptions& options);

}  // namespace sortie
