#pragma once

#include <optional>
#include <span>
#include <vector>

#include "shared/level/collision.hpp"
#include "shared/nav/nav_query.hpp"

namespace sortie {

/// All that decides where the bodies of one navmesh can leave it.
struct LinkSite {
    const NavMesh& nav;
    const Collision& level;
    std::span<const Volume> keep_outs;
};

/// Measures drops, jumps and clambers against the level's triangles. One thread uses it at a time.
class Surveyor {
public:
    // The bake looks no further than this. A marker may ask for more.
    static constexpr float widest_gap = 6;
    static constexpr float deepest_drop = 10;
    static constexpr float highest_wall = 3;

    explicit Surveyor(const LinkSite& site);

    /// Finds the ways onto the navmesh that begin at its edge and lead straight `ahead`.
    std::vector<Link> leaps_from(Vec3 edge, Vec3 ahead) const;
    /// Finds how to go straight from one point of the navmesh to another.
    std::optional<Link> leap_between(Vec3 from, Vec3 to) const;

    /// Finds the nearest point of the navmesh that is not inside a solid.
    std::optional<NavPoint> footing_near(Vec3 position, Vec3 reach) const;
    /// Tells whether a body's middle could go from one pair of feet to the other.
    bool is_clear(Vec3 from, Vec3 to) const;
    NavQuery& query() { return query_; }

private:
    struct Range {
        float ahead = 0;
        float above = 0;
        float below = 0;
    };
    /// Where walking straight on comes to an end.
    struct Brink {
        Vec3 feet;
        bool is_wall = false;
    };

    std::optional<Vec3> floor_under(Vec3 above, float depth) const;
    float headroom(Vec3 feet, float most) const;
    std::optional<Brink> walk_to_brink(Vec3 from, Vec3 ahead, float most) const;
    Vec3 last_floor(Vec3 floor, Vec3 beyond) const;
    std::optional<Link> clamber(Vec3 from, Vec3 foot, Vec3 ahead, float highest) const;
    std::vector<Link> ways_from(Vec3 from, Vec3 ahead, float run_up, Range range) const;
    bool sweeps_clear(Vec3 from, Vec3 to, float height) const;
    bool has_room(const Link& link) const;
    bool avoids_keep_outs(const Link& link) const;

    LinkSite site_;
    NavQuery query_;
    float radius_;  // This is somewhat less than a body's, so that it may brush a wall.
    float height_;
    float least_floor_normal_;
};

}  // namespace sortie
