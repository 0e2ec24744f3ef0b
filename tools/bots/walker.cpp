#include "tools/bots/walker.hpp"

namespace sortie {

std::optional<Vec3> Walker::keep_crossing(Crossing& crossing, Vec3 position) {
    constexpr int patience = 120;
    constexpr int calls_to_shun_ladders = 600;
    const NavLink& link = crossing.link;
    const Vec3 rest = link.to.position - position;
    if (std::abs(rest.y) < 1 && dot(rest, link.push()) < 0.2F) return std::nullopt;

    if (length(rest) < crossing.least_gap - 0.01F) {
        crossing = {link, length(rest)};
    } else if (++crossing.calls_without_gain > patience) {
        calls_without_ladders_ = calls_to_shun_ladders;
        return std::nullopt;
    }
    const Vec3 off_centre = flat(link.ladder.at(link.ladder.in_front(position), 0) - position);
    return normalised(link.push() + off_centre);
}

Vec3 Walker::heading(NavQuery& nav, Vec3 position, Vec3 goal) {
    constexpr int calls_between_plans = 15;
    constexpr float arrival_distance = 0.5F;
    if (crossing_) {
        if (const std::optional<Vec3> push = keep_crossing(*crossing_, position)) return *push;
        crossing_.reset();
        corridor_ = {};
        calls_until_plan_ = 0;
    }
    if (calls_without_ladders_ == 1) corridor_ = {};
    calls_without_ladders_ = std::max(calls_without_ladders_, 1) - 1;
    const std::optional<NavPoint> at = nav.nearest(position);
    if (!at) return {};

    const bool on_route = nav.follow(corridor_, at->polygon);
    const bool running_out = corridor_.cut && corridor_.polygons.size() <= 2;
    calls_until_plan_ = std::max(calls_until_plan_ - 1, 0);
    if (calls_until_plan_ == 0 && (!on_route || running_out || distance(goal, planned_goal_) > 1)) {
        const std::optional<NavPoint> end = nav.nearest(goal);
        corridor_ =
            end ? nav.plan(*at, *end, {.ladders = calls_without_ladders_ == 0}) : Corridor{};
        planned_goal_ = goal;
        calls_until_plan_ = calls_between_plans;
    } else if (!on_route) {
        return normalised(flat(at->position - position));
    }
    if (corridor_.polygons.empty() || distance(corridor_.end, at->position) < arrival_distance) {
        if (const NavLink* link = nav.link(corridor_.link)) crossing_ = Crossing{*link};
        return {};
    }
    return normalised(flat(nav.next_corner(corridor_, at->position) - position));
}

}  // namespace sortie
