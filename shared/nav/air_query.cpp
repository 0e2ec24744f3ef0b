#include "shared/nav/air_query.hpp"

#include <algorithm>

namespace sortie {

bool AirQuery::has_room(Vec3 centre) const {
    // The ray finds a triangle that cuts the capsule's axis, which the contact test misses.
    constexpr float room = flyer_radius + 0.03F;
    return !level_->deepest_contact({centre - up(room + 0.01F), room, 2 * room + 0.02F}) &&
           !level_->blocked(centre - up(room), centre + up(room));
}

bool AirQuery::is_clear(Vec3 from, Vec3 to) const {
    return !level_->blocked(from, to) && !level_->cast({from, to, flyer_radius});
}

std::optional<std::uint32_t> AirQuery::row_of(AirCell cell) const {
    const auto node = std::ranges::lower_bound(graph_->nodes, cell, {}, &AirNode::cell);
    if (node == graph_->nodes.end() || node->cell != cell) return std::nullopt;
    return static_cast<std::uint32_t>(node - graph_->nodes.begin());
}

std::optional<std::uint32_t> AirQuery::node_near(Vec3 point) const {
    std::array<AirCell, 8> cells = graph_->cells_round(point);
    std::ranges::sort(cells, {}, [&](AirCell cell) {
        return std::pair{length_squared(graph_->position(cell) - point), cell};
    });
    for (const AirCell cell : cells) {
        const std::optional<std::uint32_t> row = row_of(cell);
        if (row && is_clear(point, position(*row))) return row;
    }
    return std::nullopt;
}

/// Gives the goal, or else the node that came nearest. The estimate is weighted, so that a search
/// heads for the goal instead of filling the lattice's many equal routes.
std::uint32_t AirQuery::search(std::uint32_t start, std::optional<std::uint32_t> goal,
                               Vec3 towards) {
    constexpr float greed = 2;
    if (++searches_ == 0) {
        visits_.clear();
        searches_ = 1;
    }
    visits_.resize(graph_->nodes.size());
    visits_[start] = {searches_, start};
    open_.assign(1, {0, start, 0});
    std::uint32_t best = start;
    for (int expanded = 0; expanded < search_limit && !open_.empty(); ++expanded) {
        std::ranges::pop_heap(open_, std::greater{});
        const auto [estimate, row, steps] = open_.back();
        open_.pop_back();
        if (row == goal) return row;
        if (distance(position(row), towards) < distance(position(best), towards)) best = row;
        const AirNode& node = graph_->nodes[row];
        for (unsigned side = 0; side < AirNode::sides; ++side) {
            const auto next =
                (node.open >> side & 1U) != 0 ? row_of(node.cell.beside(side)) : std::nullopt;
            if (!next || visits_[*next].search == searches_) continue;
            if (level_->has_solid_fixture() && level_->blocked(position(row), position(*next)))
                continue;
            visits_[*next] = {searches_, row};
            const float flown = static_cast<float>(steps + 1) * graph_->spacing;
            open_.emplace_back(flown + greed * distance(position(*next), towards), *next,
                               steps + 1);
            std::ranges::push_heap(open_, std::greater{});
        }
    }
    ran_out_ = goal.has_value() && !open_.empty();
    return best;
}

/// Each segment goes as far along the trail as it can see.
AirPath AirQuery::straighten(Vec3 from, bool complete) const {
    constexpr std::size_t longest_look = 32;
    AirPath path{.partial = !complete};
    for (std::size_t next = 0;
         next < trail_.size() && path.points.size() < decltype(path.points)::static_capacity;
         ++next) {
        // A level from a stranger may claim links that are not there.
        if (!is_clear(from, trail_[next])) {
            path.partial = true;
            break;
        }
        const std::size_t last = std::min(next + longest_look, trail_.size() - 1);
        while (next < last && is_clear(from, trail_[next + 1])) ++next;
        from = path.points.emplace_back(trail_[next]);
    }
    std::ranges::reverse(path.points);
    return path;
}

AirPath AirQuery::find(Vec3 from, Vec3 to) {
    ran_out_ = false;
    const bool fits = has_room(to);
    if (fits && is_clear(from, to)) return {.points = {to}};
    const std::optional<std::uint32_t> start = node_near(from);
    if (!start) return {.partial = true};
    const std::optional<std::uint32_t> goal = fits ? node_near(to) : std::nullopt;
    const std::uint32_t end = search(*start, goal, to);

    trail_.clear();
    if (end == goal) trail_.push_back(to);
    for (std::uint32_t row = end; row != *start; row = visits_[row].parent)
        trail_.push_back(position(row));
    trail_.push_back(position(*start));
    std::ranges::reverse(trail_);
    return straighten(from, end == goal);
}

}  // namespace sortie
