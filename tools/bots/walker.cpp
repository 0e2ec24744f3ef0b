#include "tools/bots/walker.hpp"

namespace sortie {

Vec3 Walker::heading(NavQuery& nav, Vec3 position, Vec3 goal) {
    constexpr int calls_between_plans = 15;
    constexpr float arrival_distance = 0.5F;
    const std::optional<NavPoint> at = nav.nearest(position);
    if (!at) return {};

    const bool on_route = nav.follow(corridor_, at->polygon);
    const bool running_out = corridor_.cut && corridor_.polygons.size() <= 2;
    calls_until_plan_ = std::max(calls_until_plan_ - 1, 0);
    if (calls_until_plan_ == 0 && (!on_route || running_out || distance(goal, planned_goal_) > 1)) {
        const std::optional<NavPoint> end = nav.nearest(goal);
        corridor_ = end ? nav.plan(*at, *end) : Corridor{};
        planned_goal_ = goal;
        calls_until_plan_ = calls_between_plans;
    } else if (!on_route) {
        return normalised(flat(at->position - position));
    }
    if (corridor_.polygons.empty() || distance(corridor_.end, at->position) < arrival_distance) {
        return {};
    }
    return normalised(flat(nav.next_corner(corridor_, at->position) - position));
}

}  // namespace sortie
