#include "shared/nav/heights.hpp"

#include <DetourCommon.h>

#include "shared/core/lanes.hpp"
#include "shared/nav/detour_types.hpp"

namespace sortie {

namespace {

std::array<const float*, 3> corners_of(const dtMeshTile& tile, std::size_t polygon,
                                       std::size_t triangle) {
    const dtPoly& outer = tile.polys[polygon];
    const auto corner = [&](std::size_t i) {
        // The polygon's own corners are numbered first.
        const std::size_t vertex = tile.detailTris[4 * triangle + i];
        return vertex < outer.vertCount
                   ? &tile.verts[std::size_t{3} * outer.verts[vertex]]
                   : &tile.detailVerts[3 * (tile.detailMeshes[polygon].vertBase + vertex -
                                            outer.vertCount)];
    };
    return {corner(0), corner(1), corner(2)};
}

}  // namespace

Heights::Heights(const dtNavMesh& mesh) : tiles_(mesh.getMaxTiles()) {
    for (int index = 0; index < mesh.getMaxTiles(); ++index) {
        const dtMeshTile& tile = *mesh.getTile(index);
        if (tile.header == nullptr) continue;
        auto& [least_x, least_z, greatest_x, greatest_z] = tiles_[index];
        for (auto* side : {&least_x, &least_z, &greatest_x, &greatest_z})
            side->resize(tile.header->detailTriCount + 3);
        for (int polygon = 0; polygon < tile.header->detailMeshCount; ++polygon) {
            const dtPolyDetail& detail = tile.detailMeshes[polygon];
            for (std::size_t i = detail.triBase; i < detail.triBase + detail.triCount; ++i) {
                Box box;
                for (const float* corner : corners_of(tile, polygon, i))
                    box.include(to_point(corner));
                least_x[i] = box.min.x;
                least_z[i] = box.min.z;
                greatest_x[i] = box.max.x;
                greatest_z[i] = box.max.z;
            }
        }
    }
}

std::optional<float> Heights::at(const dtNavMesh& mesh, PolyRef polygon, Vec3 point) const {
    const auto tile_index = mesh.decodePolyIdTile(polygon);
    const auto index = mesh.decodePolyIdPoly(polygon);
    const dtMeshTile& tile = *mesh.getTile(static_cast<int>(tile_index));
    const dtPolyDetail& detail = tile.detailMeshes[index];
    const Outlines& outlines = tiles_[tile_index];
    const auto may_hold = [&](std::size_t i) {
        return (load_four(&outlines.least_x[i]) <= point.x) &
               (load_four(&outlines.greatest_x[i]) >= point.x) &
               (load_four(&outlines.least_z[i]) <= point.z) &
               (load_four(&outlines.greatest_z[i]) >= point.z);
    };
    std::optional<float> found;
    for_each_passing(detail.triBase, detail.triBase + detail.triCount, may_hold,
                     [&](std::size_t i) {
                         if (found) return;
                         const auto [a, b, c] = corners_of(tile, index, i);
                         float height = 0;
                         if (dtClosestHeightPointTriangle(to_floats(point).data(), a, b, c, height))
                             found = height;
                     });
    return found;
}

}  // namespace sortie
