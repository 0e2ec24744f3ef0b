#include "shared/bake/navmesh/sealed.hpp"

#include <algorithm>

#include "shared/nav/nav_mesh.hpp"

namespace sortie {
namespace {

/// A direction to look in, and the tiles that it passes through.
struct Look {
    Vec3 direction;
    std::int32_t step_x = 0;
    std::int32_t step_z = 0;
};

/// A little askew, so that none runs along the seam between two triangles of a square room.
constexpr std::array looks{Look{{0.0013F, 1, 0.0029F}}, Look{{1, 0, 0.0031F}, 1, 0},
                           Look{{-1, 0, 0.0017F}, -1, 0}, Look{{0.0023F, 0, 1}, 0, 1},
                           Look{{0.0011F, 0, -1}, 0, -1}};

/// The nearest triangle that a ray has met so far.
struct Sight {
    Vec3 from;
    Vec3 direction;
    float nearest = Box::huge;
    bool from_behind = false;

    void consider(const std::array<Vec3, 3>& corners) {
        const Vec3 normal = area_vector(corners);
        const float approach = dot(normal, direction);
        if (approach == 0) return;
        const float distance = dot(normal, corners[0] - from) / approach;
        // Where a surface is made of two faces back to back, the front one counts.
        const float rank = distance + (approach > 0 ? 0.01F : 0);
        if (distance <= 0 || rank >= nearest) return;

        const Vec3 hit = from + direction * distance;
        const auto inside = [&](Vec3 a, Vec3 b) { return dot(cross(b - a, hit - a), normal) >= 0; };
        const auto [a, b, c] = corners;
        if (!inside(a, b) || !inside(b, c) || !inside(c, a)) return;
        nearest = rank;
        from_behind = approach > 0;
    }
};

class SealTest {
public:
    SealTest(const TilePlan& plan, const Mesh& mesh) : plan_(plan), mesh_(mesh) {}

    /// Whether all that can be seen from `point`, above and around, is the backs of triangles.
    bool operator()(const NavTile& tile, Vec3 point) {
        return std::ranges::all_of(looks,
                                   [&](const Look& look) { return sees_back(tile, point, look); });
    }

private:
    const TileJob* job_at(std::int32_t x, std::int32_t z) const {
        const auto order = [](const TileJob& job) { return std::pair{job.z, job.x}; };
        const auto job = std::ranges::lower_bound(plan_.jobs, std::pair{z, x}, {}, order);
        return job != plan_.jobs.end() && job->x == x && job->z == z ? &*job : nullptr;
    }

    bool sees_back(const NavTile& tile, Vec3 point, const Look& look) {
        Sight sight{point, look.direction};
        float searched = 0;
        for (const TileJob* job = job_at(tile.x, tile.z); job && searched < sight.nearest;
             job = job_at(job->x + look.step_x, job->z + look.step_z)) {
            tests_left_ -= std::ssize(job->triangles);
            if (tests_left_ < 0) return false;
            for (const std::uint32_t triangle : job->triangles) {
                sight.consider(mesh_.corners(triangle));
            }
            if (look.step_x == 0 && look.step_z == 0) break;
            if (job->x != tile.x || job->z != tile.z) searched += plan_.grid.tile_size();
        }
        return sight.from_behind;
    }

    const TilePlan& plan_;
    const Mesh& mesh_;
    std::int64_t tests_left_ = 500'000'000;  ///< Once they run out, islands are taken to be open.
};

/// One look can mislead: a shed with a doorway seems closed from most of its floor, yet it is part
/// of the ground outside. So an island is judged by samples spread evenly over its area.
struct Poll {
    static constexpr int samples = 7;

    double area_passed = 0;
    int asked = 0;
    int sealed = 0;

    /// Returns how many of the samples fall in the next polygon.
    int advance(float polygon_area, float island_area) {
        area_passed += polygon_area;
        const int before = asked;
        while (asked < samples && (asked + 0.5) * island_area <= area_passed * samples) ++asked;
        return asked - before;
    }

    bool carried() const { return 2 * sealed > samples; }
    bool decided() const { return carried() || 2 * (asked - sealed) > samples; }
};

}  // namespace

void mark_sealed_islands(const TilePlan& plan, BakedLevel& level) {
    const NavMesh nav{level};
    SealTest is_sealed{plan, level.collision};
    std::vector<Poll> polls(nav.island_areas().size());

    const NavPolygon* polygon = nav.polygons().data();
    for (NavTile& tile : level.tiles) {
        for (std::size_t i = 0; i < tile.polygon_count(); ++i, ++polygon) {
            Poll& poll = polls[polygon->island];
            if (poll.decided()) continue;
            const int votes = poll.advance(polygon->area, nav.island_areas()[polygon->island]);
            const Vec3 eye = polygon->centre + up(level.settings.agent_height / 2);
            if (votes > 0 && is_sealed(tile, eye)) poll.sealed += votes;
            if (poll.carried()) tile.sealed.push_back(static_cast<std::uint16_t>(i));
        }
    }
}

}  // namespace sortie
