#include "shared/bake/navmesh/barred.hpp"

#include <algorithm>
#include <unordered_map>

#include <Recast.h>

#include "shared/bake/geometry.hpp"
#include "shared/core/math.hpp"

namespace sortie {
namespace {

/// The exact heights of the highest faces in a span. Its voxels are too coarse to order them.
struct SpanTops {
    float ground = -Box::huge;
    float barred = -Box::huge;
};

using TopsBySpan = std::unordered_map<rcSpan*, SpanTops>;

/// Whether an upward face comes within a square of that half width, seen from above.
bool reaches_cell(const GentleFace& face, Vec3 centre, float half_width) {
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 edge = face.corners[(i + 1) % 3] - face.corners[i];
        const float slack = half_width * (std::abs(edge.x) + std::abs(edge.z));
        if (cross(edge, centre - face.corners[i]).y < -slack) return false;
    }
    return true;
}

void note_height(rcSpan* column, float height, bool barred, float cell_height, TopsBySpan& tops) {
    const float cells = height / cell_height;
    for (rcSpan* span = column; span != nullptr; span = span->next) {
        if (span->area != barred_area || cells < static_cast<float>(span->smin) - 1 ||
            cells > static_cast<float>(span->smax) + 1)
            continue;
        float& top = barred ? tops[span].barred : tops[span].ground;
        top = std::max(top, height);
    }
}

void note_face(const GentleFace& face, const rcHeightfield& field, TopsBySpan& tops) {
    // Rounding must never hide a barred face from a cell that Recast gave to it.
    const float margin = face.barred ? field.cs / 100 : 0;
    Box box;
    for (const Vec3 corner : face.corners) box.include(corner);
    const Vec3 origin{field.bmin[0], 0, field.bmin[2]};
    const Vec3 first = (box.grown(margin).min - origin) / field.cs;
    const Vec3 last = (box.grown(margin).max - origin) / field.cs;
    const int last_x = std::min(math::floor_to_int(last.x), field.width - 1);
    const int last_z = std::min(math::floor_to_int(last.z), field.height - 1);
    const Vec3 normal = area_vector(face.corners);
    if (normal.y <= 0) return;  // A sliver can lose its area in the move to these coordinates.

    for (int z = std::max(math::floor_to_int(first.z), 0); z <= last_z; ++z) {
        for (int x = std::max(math::floor_to_int(first.x), 0); x <= last_x; ++x) {
            const Vec3 centre =
                origin +
                Vec3{static_cast<float>(x) + 0.5F, 0, static_cast<float>(z) + 0.5F} * field.cs;
            if (!reaches_cell(face, centre, field.cs / 2 + margin)) continue;
            const float height = dot(normal, face.corners[0] - centre) / normal.y;
            note_height(field.spans[x + z * field.width], std::clamp(height, box.min.y, box.max.y),
                        face.barred, field.ch, tops);
        }
    }
}

}  // namespace

void unbar_floors(std::span<const GentleFace> faces, int climb_cells, rcHeightfield& field) {
    constexpr float flush = 0.002F;
    if (std::ranges::none_of(faces, &GentleFace::barred)) return;
    TopsBySpan tops;
    for (const GentleFace& face : faces) note_face(face, field, tops);
    // Each span is judged alone, so the order of the map has no effect.
    for (const auto& [span, top] : tops) {
        const float lowest =
            (static_cast<float>(span->smax) - static_cast<float>(climb_cells + 1)) * field.ch;
        if (top.ground >= std::max(top.barred - flush, lowest)) span->area = ground_area;
    }
}

}  // namespace sortie
