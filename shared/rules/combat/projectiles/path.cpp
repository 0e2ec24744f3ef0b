#include "shared/rules/combat/projectiles/path.hpp"

namespace sortie {
namespace {

constexpr int pieces_per_curve = 128;
constexpr double shortest_handle = 0.01;

Vec3d bezier(Vec3d a, Vec3d b, Vec3d c, Vec3d d, double t) {
    const double u = 1 - t;
    return a * (u * u * u) + b * (3 * u * u * t) + c * (3 * u * t * t) + d * (t * t * t);
}

/// Towards the first point that is clear of `from`, since a control point may lie on its end.
template <class Points>
Vec3d leaving(Vec3d from, const Points& points) {
    for (const Vec3 point : points) {
        const Vec3d offset = Vec3d::of(point) - from;
        if (offset.length() >= shortest_handle) return offset * (1 / offset.length());
    }
    return {};
}

/// By squaring, so that the thousandth repeat is as cheap and as true as the second.
Pose repeated(Pose step, std::int32_t times) {
    Pose total;
    for (; times > 0; times /= 2) {
        if (times % 2 == 1) total = total * step;
        if (times > 1) step = step * step;
    }
    return total;
}

Vec3d look_up(const PathTable& table, double along) {
    const auto& entries = table.entries;
    const auto to = std::ranges::upper_bound(entries, along, {}, &PathTable::Entry::distance);
    if (to == entries.begin()) return {};
    if (to == entries.end()) return entries.back().point;
    const PathTable::Entry& from = *std::prev(to);
    return from.point +
           (to->point - from.point) * ((along - from.distance) / (to->distance - from.distance));
}

}  // namespace

std::string PathDef::fault() const {
    if (points.empty() || points.size() % 3 != 0) {
        return "'points' needs three points for each curve: two controls, then its end";
    }
    if (leaving({}, points).length() == 0) return "the path must leave its start by 0.01 or more";
    return scale != 1 && repeat == PathRepeat::none ? "'scale' needs a 'repeat'" : "";
}

void PathDef::measure() {
    PathTable& made = table.value;
    made.entries.assign(1, {});
    for (std::size_t i = 0; i < points.size(); i += 3) {
        const Vec3d start = made.entries.back().point;
        for (int piece = 1; piece <= pieces_per_curve; ++piece) {
            const Vec3d point =
                bezier(start, Vec3d::of(points[i]), Vec3d::of(points[i + 1]),
                       Vec3d::of(points[i + 2]), static_cast<double>(piece) / pieces_per_curve);
            const PathTable::Entry last = made.entries.back();
            made.entries.push_back({last.distance + (point - last.point).length(), point});
        }
    }

    const Vec3d end = made.entries.back().point;
    std::vector<Vec3> backwards(points.rbegin(), points.rend());
    backwards.emplace_back();
    made.end_tangent = Vec3d{} - leaving(end, backwards);

    Pose turned{.origin = end};
    if (repeat == PathRepeat::turn) {
        const Vec3d start_tangent = leaving({}, points);
        const Pose first = Pose::of({}, start_tangent.yaw(), start_tangent.pitch());
        turned = Pose::of(end, made.end_tangent.yaw(), made.end_tangent.pitch()) *
                 Pose{{},
                      first.turn_back({1, 0, 0}),
                      first.turn_back({0, 1, 0}),
                      first.turn_back({0, 0, 1})};
    }
    made.next = {end, turned.left * scale, turned.above * scale, turned.forward * scale};
}

Vec3d PathDef::at(double distance) const {
    const PathTable& made = table.value;
    const auto& [span, end] = made.entries.back();
    if (distance <= span) return look_up(made, distance);
    if (repeat == PathRepeat::none) return end + made.end_tangent * (distance - span);

    if (scale == 1) {
        const std::int32_t repeats = math::floor_to_int(distance / span);
        return repeated(made.next, repeats).place(look_up(made, distance - repeats * span));
    }
    // The repeats' lengths are a geometric series. A shrinking one has a sum, and there it stays.
    const double growth = static_cast<double>(scale) - 1;
    const double reached = std::max(1 + distance * growth / span, 1e-9);
    const std::int32_t repeats = math::floor_to_int(math::log(reached) / math::log(scale));
    const double size = math::pow(scale, repeats);
    const double into = (distance - span * (size - 1) / growth) / size;
    return repeated(made.next, repeats).place(look_up(made, into));
}

}  // namespace sortie
