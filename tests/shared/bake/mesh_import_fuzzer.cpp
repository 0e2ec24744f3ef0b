#include "shared/bake/import/mesh_file.hpp"
#include "shared/bake/navmesh/tile_bake.hpp"
#include "shared/core/error.hpp"

/// Reads the input as each mesh format, and bakes one tile of whatever comes out.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace sortie;
    for (const std::string name : {"a.obj", "a.gltf"}) {
        const FileSource files = [&](const std::string& path) {
            return path == name ? std::optional{to_bytes({data, size})} : std::nullopt;
        };
        try {
            Imported imported = import_mesh_file(name, files, {});
            const Geometry geometry = place_geometry(imported.geometry, {}, imported.warnings);
            const TilePlan plan = plan_tiles(geometry, {}, imported.warnings);
            if (!plan.jobs.empty()) bake_tile(geometry, plan.grid, plan.jobs.front());
        } catch (const InputError&) {
            continue;
        }
    }
    return 0;
}
