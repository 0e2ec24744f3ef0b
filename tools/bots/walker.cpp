#include "tools/bots/walker.hpp"

#include "sim/ai/navigation/edges.hpp"

namespace sortie {

std::optional<Vec3> Walker::keep_climbing(Climb& climb, Vec3 position) {
    constexpr int patience = 120;
    constexpr int calls_to_shun_ladders = 600;
    const NavLink& link = climb.link;
    const Vec3 rest = link.to.position - position;
    if (std::abs(rest.y) < 1 && dot(rest, link.push()) < 0.2F) return std::nullopt;

    if (length(rest) < climb.least_gap - 0.01F) {
        climb = {link, length(rest)};
    } else if (++climb.calls_without_gain > patience) {
        calls_without_ladders_ = calls_to_shun_ladders;
        return std::nullopt;
    }
    const Vec3 off_centre = flat(link.ladder.at(link.ladder.in_front(position), 0) - position);
    return normalised(link.push() + off_centre);
}

Vec3 Walker::heading(NavQuery& nav, Vec3 position, Vec3 goal) {
    constexpr int calls_between_plans = 15;
    constexpr float arrival_distance = 0.5F;
    if (crossing_.link != 0) return {};
    if (climb_) {
        if (const std::optional<Vec3> push = keep_climbing(*climb_, position)) return *push;
        climb_.reset();
        corridor_ = {};
        calls_until_plan_ = 0;
    }
    if (calls_without_ladders_ == 1) corridor_ = {};
    calls_without_ladders_ = std::max(calls_without_ladders_, 1) - 1;
    const std::optional<NavPoint> at = nav.locate(corridor_, position);
    if (!at) return {};

    const bool on_route = nav.follow(corridor_, at->polygon);
    const bool running_out = corridor_.cut && corridor_.polygons.size() <= 2;
    calls_until_plan_ = std::max(calls_until_plan_ - 1, 0);
    if (calls_until_plan_ == 0 && (!on_route || running_out || distance(goal, planned_goal_) > 1)) {
        const std::optional<NavPoint> end = nav.nearest_to_goal(goal);
        corridor_ = end ? nav.plan(*at, *end,
                                   {calls_without_ladders_ == 0, nullptr,
                                    limits_ ? &*limits_ : nullptr, shunned_})
                        : Corridor{};
        planned_goal_ = goal;
        calls_until_plan_ = calls_between_plans;
    } else if (!on_route) {
        return normalised(flat(at->position - position));
    }
    if (corridor_.polygons.empty() || distance(corridor_.end, at->position) < arrival_distance) {
        const NavLink* link = nav.link(corridor_.link);
        if (link != nullptr && link->way.kind == LinkKind::ladder) climb_ = Climb{*link};
        return {};
    }
    return normalised(flat(nav.next_corner(corridor_, at->position) - position));
}

void Walker::take_link(const NavQuery& nav, const Crosser& crosser, Intent& intent) {
    if (crossing_.link == 0) {
        const NavLink* link = corridor_.polygons.size() <= 3 ? nav.link(corridor_.link) : nullptr;
        if (link != nullptr && link->way.kind != LinkKind::ladder &&
            approach_link(link->way, crosser, intent))
            crossing_ = {corridor_.link};
    }
    if (crossing_.link == 0 && crosser.riding != no_fixture &&
        !nav.nearest(crosser.body.position, {1, 1, 1}))
        crossing_ = {ride_towards(planned_goal_, crosser.riding, nav), true};
    const NavLink* link = nav.link(crossing_.link);
    if (link == nullptr) {
        crossing_ = {};
        mind_movers(crosser, intent);
        return;
    }
    const CrossingResult result = cross_link(crossing_, link->way, crosser, intent);
    if (result == CrossingResult::going) return;
    shunned_ = result == CrossingResult::failed ? crossing_.link : 0;
    crossing_ = {};
    corridor_ = {};
    calls_until_plan_ = 0;
}

}  // namespace sortie
