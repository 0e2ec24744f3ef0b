#include "shared/nav/query_state.hpp"

namespace sortie {
namespace {

constexpr int most_wide_nodes = 65'535;  // Detour numbers them in 16 bits.
constexpr int most_wide_searches = 64;
constexpr int most_passages = 2 * NavQuery::search_limit;

}  // namespace

float Path::length() const {
    float total = 0;
    for (std::size_t i = 1; i < points.size(); ++i) total += distance(points[i - 1], points[i]);
    return total;
}

std::vector<NavQuery::Detour::Walk> NavQuery::Detour::search_widely(NavPoint from,
                                                                    const NavPoint& to) {
    if (!wide_query) prepare_query(wide_query.emplace(), *mesh, most_wide_nodes);
    Walk walk{from.position, {from.polygon}};
    std::vector<PolyRef>& route = walk.polygons;
    std::vector<PolyRef> leg(most_wide_nodes);
    for (int round = 0; round < most_wide_searches; ++round) {
        int count = 0;
        const dtStatus status = wide_query->findPath(
            from.polygon, to.polygon, to_floats(from.position).data(),
            to_floats(to.position).data(), &filter, leg.data(), &count, most_wide_nodes);
        if (count <= 1) break;
        route.insert(route.end(), leg.begin() + 1, leg.begin() + count);
        if (route.back() == to.polygon || !dtStatusDetail(status, DT_OUT_OF_NODES)) break;
        from = {route.back(), closest_on(route.back(), to.position)};
    }
    return {walk};
}

std::vector<NavQuery::Detour::Walk> NavQuery::Detour::search_widely_with_links(
    NavPoint from, const NavPoint& to, const LinkLimits& links) const {
    RouteSearch wide_search{*graph, graph->links, closed, most_wide_nodes};
    std::vector<Walk> walks{{from.position, {from.polygon}}};
    for (int round = 0; round < most_wide_searches; ++round) {
        const RouteSearch::Result found = wide_search.run(from, to, {.links = &links});
        for (const Passage* passage : found.passages) {
            if (passage->link != 0) {
                walks.back().to = passage->start;
                walks.push_back({passage->end});
            }
            walks.back().polygons.push_back(passage->to);
            from = {passage->to, passage->end};
        }
        if (found.complete || !found.exhausted || found.passages.empty()) break;
    }
    return walks;
}

Path NavQuery::find_path(Vec3 from, Vec3 to, const LinkLimits& links) {
    const auto start = nearest(from);
    const auto goal = nearest_to_goal(to);
    if (!start || !goal) return {};

    std::vector<Detour::Walk> walks = detour_->graph->links.empty()
                                          ? detour_->search_widely(*start, *goal)
                                          : detour_->search_widely_with_links(*start, *goal, links);
    const PolyRef last = walks.back().polygons.back();
    const bool complete = last == goal->polygon;
    walks.back().to = complete ? goal->position : detour_->closest_on(last, goal->position);

    Path path{complete ? PathStatus::complete : PathStatus::partial};
    for (const Detour::Walk& walk : walks) {
        std::vector<float> floats(3 * (walk.polygons.size() + 2));
        const std::size_t count = detour_->straighten(walk.polygons, walk.from, walk.to, floats);
        for (std::size_t i = 0; i < count; ++i) path.points.push_back(to_point(&floats[3 * i]));
    }
    return path;
}

NavQuery::Detour::Attempt NavQuery::Detour::plan_plainly(const NavPoint& from,
                                                         const NavPoint& to) const {
    std::array<PolyRef, corridor_capacity> found{from.polygon};
    int count = 0;
    const dtStatus status = query.findPath(
        from.polygon, to.polygon, to_floats(from.position).data(), to_floats(to.position).data(),
        &filter, found.data(), &count, corridor_capacity);
    const Corridor corridor{.polygons = {found.begin(), found.begin() + std::max(count, 1)},
                            .cut = dtStatusDetail(status, DT_BUFFER_TOO_SMALL),
                            .partial = count == 0 || dtStatusDetail(status, DT_PARTIAL_RESULT)};
    return {corridor, corridor.partial && dtStatusDetail(status, DT_OUT_OF_NODES)};
}

NavQuery::Detour::Attempt NavQuery::Detour::plan_with(
    const NavPoint& from, const NavPoint& to, const RouteOptions& options,
    const std::function<bool(PolyRef)>& may_enter) {
    if (!search) search.emplace(*graph, graph->links, closed, most_passages);
    const RouteSearch::Result found = search->run(from, to, options, may_enter);
    Corridor corridor{.polygons = {from.polygon}, .partial = !found.complete};
    for (const Passage* passage : found.passages) {
        // A link may be a way with no return, so it is taken only if it leads to the goal.
        if (!found.complete && passage->link != 0 &&
            graph->links[passage->link - 1].way.kind != LinkKind::ladder)
            break;
        corridor.link = passage->link;
        corridor.cut = corridor.link == 0 && corridor.polygons.size() == corridor_capacity;
        if (corridor.link != 0 || corridor.cut) break;
        // Going round a polygon's corner and back into it may look cheaper, but is no corridor.
        auto& polygons = corridor.polygons;
        polygons.erase(std::ranges::find(polygons, passage->to), polygons.end());
        polygons.push_back(passage->to);
    }
    return {corridor, corridor.partial && found.exhausted};
}

/// The corridor keeps to the first regions of the coarse route. Wherever in them it is cut, less
/// of that route is left, so planning again from there can never lead in a circle.
std::optional<Corridor> NavQuery::Detour::plan_by_regions(const NavPoint& from, const NavPoint& to,
                                                          const RouteOptions& options) {
    const Regions& map = *regions;
    const std::uint32_t first = map.region_of(from.polygon);
    const std::uint32_t last = map.region_of(to.polygon);
    const bool leaps = options.links != nullptr && options.links->leaps && graph->found_links > 0;
    if (map[first].island != map[last].island && !leaps) return std::nullopt;
    if (!region_search) {
        const std::size_t nodes =
            std::clamp<std::size_t>(map.graph().passages.size(), 4, most_wide_nodes);
        region_search.emplace(map.graph(), graph->links, closed, static_cast<int>(nodes));
    }
    const RouteSearch::Result route =
        region_search->run({first, map[first].middle.position}, {last, map[last].middle.position},
                           {options.ladders, nullptr, options.links, options.shunned});
    searches_in_last_plan += 1 + region_search->nodes_used() / most_passages;
    if (!route.complete) return std::nullopt;

    boost::container::static_vector<std::uint32_t, corridor_capacity> ahead{first};
    std::size_t passages = map[first].passages;
    for (const Passage* step : route.passages) {
        passages += map[step->to].passages;
        if (ahead.size() == corridor_capacity || (ahead.size() > 1 && passages > search_limit))
            break;
        ahead.push_back(step->to);
    }
    const bool reaches_goal = ahead.back() == last;
    Corridor corridor =
        plan_with(from, reaches_goal ? to : map[ahead.back()].middle, options,
                  [&](PolyRef polygon) {
                      return std::ranges::find(ahead, map.region_of(polygon)) != ahead.end();
                  })
            .corridor;
    if (corridor.partial) return std::nullopt;
    corridor.cut = corridor.cut || (!reaches_goal && corridor.link == 0);
    return corridor;
}

std::optional<float> NavQuery::walking_distance(const NavPoint& from, const NavPoint& to) {
    if (!detour_->holds(from) || !detour_->holds(to)) return std::nullopt;
    const Corridor corridor = detour_->plan_plainly(from, to).corridor;
    if (corridor.partial || corridor.cut) return std::nullopt;
    std::array<float, 3 * (std::size_t{corridor_capacity} + 2)> floats{};
    const std::size_t count = detour_->straighten(
        {corridor.polygons.data(), corridor.polygons.size()}, from.position, to.position, floats);
    float total = 0;
    for (std::size_t i = 1; i < count; ++i)
        total += distance(to_point(&floats[3 * (i - 1)]), to_point(&floats[3 * i]));
    return total;
}

Corridor NavQuery::plan(const NavPoint& from, const NavPoint& to, const RouteOptions& options) {
    detour_->searches_in_last_plan = 1;
    if (!detour_->holds(from)) return {.end = from.position, .partial = true};
    if (!detour_->holds(to))
        return {.polygons = {from.polygon}, .end = from.position, .partial = true};

    const NavGraph& graph = *detour_->graph;
    const bool takes_links =
        (options.ladders && graph.ladder_links > 0) ||
        (options.links != nullptr &&
         (graph.marked_links > 0 || (options.links->leaps && graph.found_links > 0)));
    const bool plain = !takes_links && (options.hazards == nullptr || options.hazards->empty());
    auto [corridor, ran_out] =
        plain ? detour_->plan_plainly(from, to) : detour_->plan_with(from, to, options);
    if (ran_out) corridor = detour_->plan_by_regions(from, to, options).value_or(corridor);
    const PolyRef last = corridor.polygons.back();
    if (const NavLink* onward = link(corridor.link)) {
        corridor.end = onward->from.position;
    } else {
        corridor.end =
            corridor.cut ? detour_->centre_of(last) : detour_->closest_on(last, to.position);
    }
    return corridor;
}

int NavQuery::searches_in_last_plan() const {
    return detour_->searches_in_last_plan;
}

}  // namespace sortie
