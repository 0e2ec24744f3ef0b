#include "shared/nav/route_search.hpp"

#include <bit>

#include "shared/nav/detour_types.hpp"

namespace sortie {
namespace {

// Costs are in metres of walking.
constexpr float cost_of_a_metre_of_hazard = 20;
constexpr float cost_of_a_metre_of_link = 2;
constexpr float cost_of_mounting = 3;

}  // namespace

RouteSearch::RouteSearch(const NavGraph& graph, std::span<const NavLink> links,
                         const std::vector<bool>& closed, int most_nodes)
    : graph_(graph),
      links_(links),
      closed_(closed),
      nodes_(most_nodes, static_cast<int>(std::bit_ceil(static_cast<unsigned>(most_nodes) / 4))),
      open_(most_nodes) {
    route_.reserve(most_nodes);
}

float RouteSearch::Request::exposure(Vec3 from, Vec3 to) const {
    return options.hazards ? options.hazards->exposure(from, to) : 0;
}

float RouteSearch::Request::cost(Vec3 from, Vec3 to) const {
    return distance(from, to) + exposure(from, to) * cost_of_a_metre_of_hazard;
}

Vec3 RouteSearch::Request::crossing(Vec3 from, const Passage& edge) const {
    const Vec3 along = flat(edge.end - edge.start);
    const float span = length_squared(along);
    if (span < 1e-6F) return edge.start;
    // The shortest way that touches a line divides it as the two ends' distances from it do.
    const Vec3 behind = from - edge.start;
    const Vec3 ahead = goal.position - edge.start;
    const float gap_behind = std::abs(cross(along, behind).y);
    const float share = gap_behind / (gap_behind + std::abs(cross(along, ahead).y) + 1e-6F);
    Vec3 best = lerp(edge.start, edge.end,
                     std::clamp(dot(lerp(behind, ahead, share), along) / span, 0.0F, 1.0F));

    // It looks a little beyond the edge too, so as not to cross right in front of a hazard.
    const auto beyond = [&](Vec3 point) { return point + limited(goal.position - point, 8); };
    if (exposure(from, best) + exposure(best, beyond(best)) == 0) return best;
    const auto price = [&](Vec3 point) {
        return cost(from, point) + cost(point, beyond(point)) +
               distance(beyond(point), goal.position);
    };
    float least = price(best);
    for (const float part : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
        const Vec3 point = lerp(edge.start, edge.end, part);
        if (const float asked = price(point); asked < least) {
            least = asked;
            best = point;
        }
    }
    return best;
}

bool RouteSearch::allows(const Passage& passage, const Request& request) const {
    if (closed_[passage.gate] || (request.may_enter && !request.may_enter(passage.to)))
        return false;
    if (passage.link == 0) return true;
    const RouteOptions& options = request.options;
    const Link& way = links_[passage.link - 1].way;
    if (way.kind == LinkKind::ladder) return options.ladders;
    return options.links != nullptr && passage.link != options.shunned && options.links->allow(way);
}

RouteSearch::Result RouteSearch::run(const NavPoint& from, const NavPoint& to,
                                     const RouteOptions& options,
                                     const std::function<bool(PolyRef)>& may_enter) {
    nodes_.clear();
    open_.clear();
    route_.clear();
    exhausted_ = false;
    if (from.polygon == to.polygon) return {.complete = true};

    const Request request{to, options, may_enter};
    expand(from, nullptr, request);
    const dtNode* best = nullptr;
    float least_gap = distance(from.position, to.position);
    bool complete = false;
    while (!complete && !open_.empty()) {
        dtNode* node = open_.pop();
        node->flags = DT_NODE_CLOSED;
        const Passage& passage = passage_of(*node);
        complete = passage.to == to.polygon;
        const float gap = distance(to_point(node->pos), to.position);
        if (complete || gap < least_gap) {
            best = node;
            least_gap = gap;
        }
        if (!complete) expand({passage.to, to_point(node->pos)}, node, request);
    }
    for (; best; best = nodes_.getNodeAtIdx(best->pidx)) route_.push_back(&passage_of(*best));
    std::ranges::reverse(route_);
    return {route_, complete, exhausted_};
}

void RouteSearch::expand(const NavPoint& at, const dtNode* parent, const Request& request) {
    const float cost_so_far = parent ? parent->cost : 0;
    for (const Passage& passage : graph_.out_of(at.polygon)) {
        if (!allows(passage, request)) continue;
        if (parent && passage.to == passage_of(*parent).from) continue;
        const auto id = static_cast<dtPolyRef>(&passage - graph_.passages.data() + 1);
        dtNode* node = nodes_.getNode(id);
        exhausted_ |= node == nullptr;
        if (!node || node->flags == DT_NODE_CLOSED) continue;

        const bool climbs = passage.link != 0;
        const Vec3 entrance = climbs ? passage.start : request.crossing(at.position, passage);
        const Vec3 exit = climbs ? passage.end : entrance;
        float cost = cost_so_far + request.cost(at.position, entrance);
        if (climbs) cost += cost_of_mounting + cost_of_a_metre_of_link * distance(entrance, exit);

        const Vec3 goal = request.goal.position;
        const bool last = passage.to == request.goal.polygon;
        const float total = cost + (last ? request.cost(exit, goal) : distance(exit, goal));
        const bool queued = node->flags == DT_NODE_OPEN;
        if (queued && total >= node->total) continue;

        std::ranges::copy(to_floats(exit), node->pos);
        node->cost = cost;
        node->total = total;
        node->pidx = nodes_.getNodeIdx(parent);
        node->flags = DT_NODE_OPEN;
        if (queued) {
            open_.modify(node);
        } else {
            open_.push(node);
        }
    }
}

}  // namespace sortie
