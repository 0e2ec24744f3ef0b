#include "sim/scene/furnish.hpp"

#include "shared/core/error.hpp"
#include "shared/level/markers.hpp"
#include "shared/nav/scatter.hpp"

namespace sortie {
namespace {

// These are walking distances, in metres.
constexpr float between_encounters = 28;
constexpr float to_spawners = 18;
constexpr float to_scenery = 6;
constexpr float to_props = 8;
constexpr int props_each = 3;
constexpr int spawners_each = 4;
constexpr int scenery_rows_each = 3;
constexpr int row_length = 4;

class Furnisher {
public:
    Furnisher(const Stage& stage, NavQuery& nav, Random& random)
        : stage_(stage), nav_(nav), random_(random), markers_(stage.markers) {}

    std::vector<Marker> finish() {
        if (!first_of("player_spawn")) {
            add("player_spawn", random_nav_point(stage_.nav, home_island(), nav_, random_));
        }
        if (!first_of("encounter")) add_encounters(nav_point_of(*first_of("player_spawn"), nav_));
        for (const Marker& marker : std::vector{markers_}) {
            if (marker.kind == "encounter") add_spawners(marker);
        }
        return std::move(markers_);
    }

private:
    const Marker* first_of(std::string_view kind) const {
        const auto found = std::ranges::find(markers_, kind, &Marker::kind);
        return found == markers_.end() ? nullptr : &*found;
    }

    /// Returns the island of the level's own fight, or else the main island.
    std::uint32_t home_island() const {
        const Marker* home = home_marker(markers_);
        return home ? stage_.nav.island_of(nav_point_of(*home, nav_).polygon) : 0;
    }

    Marker& add(std::string kind, const NavPoint& point) {
        return markers_.emplace_back(Marker{.kind = std::move(kind), .position = point.position});
    }

    void add_encounters(NavPoint point) {
        const FurnishRules& rules = stage_.content.furnish;
        const bool wants_scenery = rules.scenery && first_of("flammable") == nullptr;
        const bool wants_props = rules.prop && first_of("prop") == nullptr;
        for (std::size_t i = 0; i < rules.encounters.size(); ++i) {
            if (i > 0) point = stroll(point, between_encounters);
            Marker& encounter = add("encounter", point);
            encounter.name = fmt::format("encounter {}", i + 1);
            encounter.definition = rules.encounters[i].name;
            for (int row = 0; wants_scenery && row < scenery_rows_each; ++row) {
                add_scenery_row(stroll(point, to_scenery));
            }
            for (int prop = 0; wants_props && prop < props_each; ++prop) {
                add_prop(stroll(point, to_props), stage_.content.prop[*rules.prop]);
            }
        }
    }

    void add_prop(NavPoint point, const PropDef& def) {
        // The navmesh only roughly follows the floor.
        const Sweep drop{point.position + up(1), point.position - up(1)};
        if (const auto floor = stage_.collision.cast(drop))
            point.position = drop.at(floor->fraction);
        const float room = 2 * def.at({}).outer_radius();
        const bool crowded = std::ranges::any_of(markers_, [&](const Marker& other) {
            return distance(other.position, point.position) < room;
        });
        if (!crowded) add("prop", point);
    }

    void add_scenery_row(NavPoint point) {
        const Vec3 stride = random_heading(random_) * 1.5F;
        for (int i = 0; i < row_length; ++i) {
            add("flammable", point);
            const NavPoint next = nav_.walk(point, point.position + stride);
            if (distance(next.position, point.position) < 1) return;
            point = next;
        }
    }

    void add_spawners(const Marker& encounter) {
        if (std::ranges::any_of(markers_, [&](const Marker& marker) {
                return marker.kind == "enemy_spawn" && serves(marker, encounter);
            })) {
            return;
        }
        const NavPoint point = nav_point_of(encounter, nav_);
        for (int i = 0; i < spawners_each; ++i) {
            add("enemy_spawn", stroll(point, to_spawners)).group = encounter.name;
        }
    }

    /// Finds a position `metres` of walking away, or as far as a few tries get on a small island.
    NavPoint stroll(const NavPoint& from, float metres) {
        constexpr int tries = 6;
        const std::uint32_t island = stage_.nav.island_of(from.polygon);
        NavPoint best = from;
        float best_walk = 0;
        for (int i = 0; i < tries && best_walk < metres; ++i) {
            const auto [point, walked] =
                walk_towards(from, random_nav_point(stage_.nav, island, nav_, random_), metres);
            if (walked <= best_walk) continue;
            best = point;
            best_walk = walked;
        }
        // Shortest routes hug corners, and often share them.
        return scatter(best, 2, nav_, random_);
    }

    std::pair<NavPoint, float> walk_towards(NavPoint at, const NavPoint& goal, float metres) {
        constexpr float stride = 0.5F;
        Corridor corridor = nav_.plan(at, goal);
        float walked = 0;
        while (walked < metres && nav_.follow(corridor, at.polygon) &&
               distance(at.position, corridor.end) > stride) {
            const Vec3 ahead = flat(nav_.next_corner(corridor, at.position) - at.position);
            at = nav_.walk(at, at.position + limited(ahead, stride));
            walked += stride;
        }
        return {at, walked};
    }

    const Stage& stage_;
    NavQuery& nav_;
    Random& random_;
    std::vector<Marker> markers_;
};

}  // namespace

std::vector<Marker> furnish(const Stage& stage, NavQuery& nav, Random& random) {
    if (stage.nav.polygons().empty()) throw InputError{"the level has nowhere to walk"};
    return Furnisher{stage, nav, random}.finish();
}

NavPoint nav_point_of(const Marker& marker, const NavQuery& nav) {
    if (const std::optional<NavPoint> point = nav.nearest(marker.position)) return *point;
    throw InputError{"{} is not near the navmesh; move it over a floor", describe(marker)};
}

}  // namespace sortie
