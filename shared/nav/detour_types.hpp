#pragma once

// Detour passes points as pointers to three floats, and links as chained indices.

#include <array>
#include <bit>

#include <DetourNavMesh.h>

#include "shared/core/vec3.hpp"

namespace sortie {

using Floats = std::array<float, 3>;

inline Floats to_floats(Vec3 point) {
    return std::bit_cast<Floats>(point);
}

inline Vec3 to_point(const float* floats) {
    return {floats[0], floats[1], floats[2]};
}

/// Every polygon that can be walked on has this flag.
inline constexpr std::uint16_t ground_flag = 0x8000;
/// Up to this many gates each have one of the other flags, which a query's filter can exclude. A
/// level with more needs a copy of the mesh for each query that shuts any.
inline constexpr std::size_t flagged_gates = 15;

inline std::uint16_t flag_of(std::uint32_t gate) {
    return static_cast<std::uint16_t>(1U << (gate - 1));
}

/// A valid polygon, with the tile that holds its vertices and links.
class DetourPolygon {
public:
    DetourPolygon(const dtNavMesh& mesh, dtPolyRef ref) {
        mesh.getTileAndPolyByRefUnsafe(ref, &tile_, &polygon_);
    }

    std::size_t corner_count() const { return polygon_->vertCount; }
    Vec3 corner(std::size_t i) const {
        return to_point(&tile_->verts[std::size_t{3} * polygon_->verts[i]]);
    }

    /// The mean of the corners. The surface may be above or below it.
    Vec3 middle() const {
        Vec3 sum;
        for (std::size_t i = 1; i < corner_count(); ++i) sum += corner(i) - corner(0);
        return corner(0) + sum / static_cast<float>(corner_count());
    }

    /// How far the surface rises above, or dips below, all of the corners.
    float relief() const {
        Box box;
        for (std::size_t i = 0; i < corner_count(); ++i) box.include(corner(i));
        const dtPolyDetail& detail = tile_->detailMeshes[polygon_ - tile_->polys];
        float relief = 0;
        for (std::size_t i = 0; i < detail.vertCount; ++i) {
            const float y = tile_->detailVerts[3 * (detail.vertBase + i) + 1];
            relief = std::max({relief, y - box.max.y, box.min.y - y});
        }
        return relief;
    }

    template <class Visit>
    void for_each_neighbour(Visit visit) const {
        for (auto i = polygon_->firstLink; i != DT_NULL_LINK; i = tile_->links[i].next) {
            visit(tile_->links[i].ref);
        }
    }

    /// Calls `visit(neighbour, one end, other end)` with each edge that it shares.
    template <class Visit>
    void for_each_portal(Visit visit) const {
        for (auto i = polygon_->firstLink; i != DT_NULL_LINK; i = tile_->links[i].next) {
            const dtLink& link = tile_->links[i];
            const Vec3 a = corner(link.edge);
            const Vec3 b = corner((link.edge + 1U) % corner_count());
            // Across a tile's side, a neighbour may have only a part of the edge, in 255ths.
            const auto at = [&](float part) { return lerp(a, b, part / 255); };
            const bool whole = link.side == 0xff;
            visit(link.ref, whole ? a : at(link.bmin), whole ? b : at(link.bmax));
        }
    }

private:
    const dtMeshTile* tile_ = nullptr;
    const dtPoly* polygon_ = nullptr;
};

}  // namespace sortie
