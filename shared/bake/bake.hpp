#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "shared/content/document.hpp"
#include "shared/level/pack_markers.hpp"

namespace sortie {

SORTIE_ENUM(UpAxis, y, z);

/// Keeps navmeshes between runs, under a hash of everything that decides them.
struct BakeCache {
    std::function<std::optional<Bytes>(std::uint64_t key)> load;
    std::function<void(std::uint64_t key, ByteView contents)> store;
};

struct BakeOptions {
    float scale = 1;
    UpAxis up = UpAxis::y;
    std::optional<Box> bounds;  ///< They apply after scaling and turning.
    NavSettings nav;

    // None of these three changes the result.
    int threads = 0;  ///< Zero means one for each core.
    /// It is called for each finished tile, by one thread at a time.
    std::function<void(std::size_t done, std::size_t total)> progress;
    std::optional<BakeCache> cache;

    PackMarkers pack_markers;  ///< A marker may have these kinds and keys, besides Sortie's.
    NavNeeds needs;
};

struct BakeResult {
    BakedLevel level;
    std::vector<std::string> warnings;
    /// This holds where each marker was written, or is empty if that is not known.
    std::vector<SourceLocation> marker_places;
};

/// Gives a file's bytes, or nothing if there is no such file.
using FileSource = std::function<std::optional<Bytes>(const std::string& path)>;

/// The limit applies to a mesh file, and to all of a glTF file's buffers together.
inline constexpr std::size_t max_mesh_bytes = 512U << 20U;

/// Bakes the mesh file `path`, with the markers of `NAME.markers.toml` if that lies beside it.
/// Throws InputError.
BakeResult bake_level(const std::string& path, const FileSource& files, const BakeOptions& options);

/// Gives a level that was baked for other agents the navmeshes and the leaps that it lacks. Throws
/// InputError.
void meet_needs(BakedLevel& level, const BakeOptions& options, std::vector<std::string>& warnings);

/// Bakes triangles that are already in metres with Y up. Throws InputError.
BakeResult bake_mesh(Mesh mesh, const BakeOptions& options, std::vector<Marker> markers = {});

}  // namespace sortie
