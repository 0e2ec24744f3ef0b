#include "sim/ai/tactics/queries.hpp"

#include <boost/container/static_vector.hpp>

namespace sortie {
namespace {

constexpr float chest_height = 1;

struct Spot {
    float score = 0;
    int index = 0;
    NavPoint point;
};

using Spots = boost::container::static_vector<Spot, max_query_points>;

/// A sunflower's spiral, which covers the band evenly for any number of points.
Vec3 sample_point(const PositionQuery& query, int index) {
    const QueryDef& def = query.def;
    const float share = (static_cast<float>(index) + 0.5F) / static_cast<float>(def.points.value);
    const float inner = def.least_range * def.least_range;
    const float radius = std::sqrt(inner + (def.range * def.range - inner) * share);
    return query.centre +
           Aim{Angle::of(query.turn + math::golden_angle * index), {}}.direction() * radius;
}

bool is_crowded(const PositionQuery& query, Vec3 position) {
    bool crowded = false;
    query.crowd[faction_of(query.asker)].near(
        position, query.def.spacing, [&](const BroadphaseProxy& ally) {
            crowded = crowded || (ally.id != query.asker.entity &&
                                  distance(ally.shape.foot, position) < query.def.spacing);
        });
    return crowded;
}

void consider_spot(Spots& spots, const PositionQuery& query, const NavPoint& point) {
    constexpr float low_cover = 0.6F;
    constexpr float tolerance = 0.01F;
    const QueryDef& def = query.def;
    const Vec3 position = point.position;
    const float range = length(flat(position - query.centre));
    const float move = distance(position, query.position);
    if (range < def.least_range - tolerance || range > def.range + tolerance ||
        move < def.least_move || is_crowded(query, position))
        return;

    const float half_band = std::max((def.range - def.least_range) / 2, tolerance);
    float score = def.near / (1 + move / 10) +
                  def.mid_band * (1 - std::abs(range - def.least_range - half_band) / half_band);
    if (def.cover != 0 &&
        query.stage.collision.blocked(position + up(low_cover), query.centre + up(chest_height)))
        score += def.cover;
    spots.push_back({score, static_cast<int>(spots.size()), point});
}

/// The costly tests are made best first, and only until one passes.
template <class Test>
std::optional<Vec3> best_spot(Spots& spots, const PositionQuery& query, const Test& is_reachable) {
    std::ranges::sort(spots, {},
                      [](const Spot& spot) { return std::pair{-spot.score, spot.index}; });
    const BodyDef& body = query.stage.content.agent[query.asker.def].body;
    const SightRule rule = query.def.sight;
    for (const Spot& spot : spots) {
        const Vec3 position = spot.point.position;
        if (rule != SightRule::any &&
            query.stage.collision.blocked(body.eye(position), query.centre + up(chest_height)) !=
                (rule == SightRule::forbidden))
            continue;
        if (is_reachable(spot.point)) return position;
    }
    return std::nullopt;
}

}  // namespace

std::optional<Vec3> find_ground(const PositionQuery& query, NavQuery& nav) {
    const std::optional<NavPoint> from = nav.nearest(query.position);
    if (!from) return std::nullopt;
    const NavMesh& mesh = query.stage.nav;
    Spots spots;
    for (int index = 0; index < query.def.points; ++index) {
        // The floor may go on inside a solid, and then it is the top of that which is meant.
        for (const float lift : {0.0F, 5.5F}) {
            const std::optional<NavPoint> point =
                nav.nearest(sample_point(query, index) + up(lift), {1, 5, 1});
            if (!point || mesh.island_of(point->polygon) != mesh.island_of(from->polygon)) continue;
            consider_spot(spots, query, *point);
            break;
        }
    }
    int searches_left = 4;
    return best_spot(spots, query, [&](const NavPoint& point) {
        if (std::abs(point.position.y - from->position.y) <= query.def.level_difference)
            return true;
        return --searches_left >= 0 &&
               nav.walking_distance(*from, point).value_or(Box::huge) <= query.def.longest_walk;
    });
}

std::optional<Vec3> find_air(const PositionQuery& query, const AirQuery& air) {
    constexpr float golden_share = 0.7548777F;
    const QueryDef& def = query.def;
    Spots spots;
    for (int index = 0; index < def.points; ++index) {
        const float steps = golden_share * static_cast<float>(index);
        const float height =
            def.least_height + (def.height - def.least_height) * (steps - std::floor(steps));
        consider_spot(spots, query, {0, sample_point(query, index) + up(height)});
    }
    const BodyDef& body = query.stage.content.agent[query.asker.def].body;
    return best_spot(spots, query, [&](const NavPoint& point) {
        return air.is_in_free_air(body.at(point.position).centre());
    });
}

}  // namespace sortie
