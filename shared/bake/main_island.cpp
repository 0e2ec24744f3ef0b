#include "shared/bake/main_island.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "shared/nav/nav_query.hpp"

namespace sortie {
namespace {

/// The areas of an island, in square metres, by what is over and round them.
struct Shelter {
    double walled = 0;
    double indoors = 0;        ///< This much is both covered and walled in.
    double indoor_volume = 0;  ///< This is in cubic metres.
    double under_largest = 0;  ///< The largest island is the topmost thing over this much.
    const NavPolygon* widest = nullptr;
};

/// Looks up and around from several points of each polygon.
class ShelterSurvey {
public:
    ShelterSurvey(const NavMesh& nav, const Collision& level, float agent_height)
        : nav_(nav), level_(level), agent_height_(agent_height), islands_(nav.open_islands()) {
        for (const NavPolygon& polygon : nav.polygons()) {
            if (polygon.island < islands_.size()) add(polygon);
        }
    }

    MainIsland choose() const {
        const double largest = nav_.island_areas().front();
        // An arena with open courtyards lies only partly under its roofs, but all of it counts.
        const auto rooms_below = [](const Shelter& island) {
            return island.under_largest > island.walled / 10 ? island.walled : 0;
        };
        double all_rooms_below = 0;
        for (const Shelter& island : islands_) all_rooms_below += rooms_below(island);
        const bool is_outdoors = islands_.front().indoors < largest / 2;
        // A walled yard over a basement is as likely to be the level as the basement is.
        const bool is_yard = islands_.front().walled > largest / 2;
        if (is_outdoors && !is_yard && all_rooms_below > largest / 3) {
            const auto rooms = std::ranges::max_element(islands_, {}, rooms_below);
            const auto number = rooms->widest - nav_.polygons().data() + 1;
            return {static_cast<std::uint32_t>(number), headroom_of(*rooms)};
        }
        return {0, headroom_of(islands_.front()), is_outdoors ? doubt(is_yard) : ""};
    }

private:
    void add(const NavPolygon& polygon) {
        Shelter& island = islands_[polygon.island];
        if (island.widest == nullptr || polygon.area > island.widest->area)
            island.widest = &polygon;
        const std::vector<Vec3> corners = nav_.corners(polygon.ref);
        const double area = polygon.area / static_cast<double>(corners.size());
        for (const Vec3 corner : corners) {
            const Vec3 foot =
                query_.walk({polygon.ref, polygon.centre}, lerp(polygon.centre, corner, 0.6F))
                    .position;
            const Vec3 eye = foot + up(0.75F * agent_height_);
            const Vec3 sky{eye.x, std::max(eye.y, level_.bounds().max.y) + 1, eye.z};
            const double walled_area = is_walled(eye) ? area : 0;
            island.walled += walled_area;
            const std::optional<FaceHit> ceiling = level_.first_face(eye, sky);
            if (!ceiling) continue;
            island.indoors += walled_area;
            island.indoor_volume += walled_area * (ceiling->position.y - foot.y);
            if (polygon.island != 0 && meets_largest(sky, eye)) island.under_largest += area;
        }
    }

    bool meets_largest(Vec3 from, Vec3 to) const {
        const std::optional<FaceHit> top = level_.first_face(from, to);
        const auto point = top ? query_.nearest(top->position, {1, 1, 1}) : std::nullopt;
        return point.has_value() && nav_.island_of(point->polygon) == 0;
    }

    /// Doors and windows may let two looks out. The backs of faces are the inside of a solid.
    bool is_walled(Vec3 eye) const {
        constexpr std::array<Vec3, 4> bearings{
            {{1, 0, 0.1F}, {0.64F, 0, 0.78F}, {-0.1F, 0, 1}, {-0.78F, 0, 0.64F}}};
        const float reach = length(level_.bounds().size());
        int walls = 0;
        int backs = 0;
        for (const Vec3 bearing : bearings) {
            for (const float way : {reach, -reach}) {
                const std::optional<FaceHit> hit = level_.first_face(eye, eye + bearing * way);
                if (!hit) continue;
                ++walls;
                backs += hit->from_behind ? 1 : 0;
            }
        }
        return walls >= 6 && 2 * backs <= walls;
    }

    float headroom_of(const Shelter& island) const {
        if (island.indoors <= nav_.island_areas()[island.widest->island] / 2) return 0;
        return static_cast<float>(island.indoor_volume / island.indoors);
    }

    /// A rival is either under the largest island, or walled in and of a size to compare with it.
    /// Walls alone make no rival to a yard, which has them too.
    std::string doubt(bool is_yard) const {
        const auto claim = [&](const Shelter& island) {
            return std::max(is_yard ? 0 : island.walled, 4 * island.under_largest);
        };
        const auto rival =
            std::ranges::max_element(islands_.begin() + 1, islands_.end(), {}, claim);
        // Many small rooms under one roof are as strong a sign as one large room.
        double all_under = 0;
        for (const Shelter& island : islands_) all_under += island.under_largest;
        if (rival == islands_.end() ||
            std::max(claim(*rival), 4 * all_under) < nav_.island_areas().front() / 4)
            return {};
        return fmt::format(
            "the fight will be on {}, which is outdoors and may be a roof, and not on {}; "
            "choose with a player_spawn marker",
            summary_of(islands_.front()), summary_of(*rival));
    }

    std::string summary_of(const Shelter& island) const {
        const Vec3 at = island.widest->centre;
        return fmt::format("the {:.0f} m2 around ({:.1f}, {:.1f}, {:.1f})",
                           nav_.island_areas()[island.widest->island], at.x, at.y, at.z);
    }

    const NavMesh& nav_;
    const Collision& level_;
    float agent_height_;
    NavQuery query_{nav_};
    std::vector<Shelter> islands_;
};

}  // namespace

MainIsland choose_main_island(const NavMesh& nav, const Collision& level, float agent_height) {
    if (nav.open_islands() == 0) return {};
    return ShelterSurvey{nav, level, agent_height}.choose();
}

}  // namespace sortie
