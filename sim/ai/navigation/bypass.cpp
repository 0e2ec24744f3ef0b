#include "sim/ai/navigation/bypass.hpp"

namespace sortie {
namespace {

/// Finds ways past hazards by turning a line of sight until it touches none.
class Skirter {
public:
    Skirter(const BypassQuestion& question, const HazardMap& hazards, const NavQuery& nav)
        : question_(question),
          hazards_(hazards),
          nav_(nav),
          ahead_(normalised(flat(question.corner - question.at.position))),
          range_(std::min(length(flat(question.corner - question.at.position)), look_ahead)) {}

    bool is_obstructed() const { return first_along(ahead_).has_value(); }

    /// A point past the hazards on one side, if the navmesh leads straight to it.
    std::optional<Vec3> way_past(float side) const {
        constexpr int most_hazards = 8;
        Vec3 direction = ahead_;
        float stride = 0;
        for (int passed = 0; passed <= most_hazards; ++passed) {
            const std::optional<Circle> circle = first_along(direction);
            if (!circle) {
                const Vec3 target = question_.at.position + direction * stride;
                if (!nav_.is_straight_walk(question_.at, target)) return std::nullopt;
                return target;
            }
            direction = tangent_to(*circle, side);
            stride = std::max(dot(circle->centre, direction), 0.0F) + 1;
            const bool turned_back = cross(ahead_, direction).y * side < 0;
            if (turned_back) break;
        }
        return std::nullopt;
    }

    float alignment(Vec3 target) const {
        return dot(normalised(flat(target - question_.at.position)), ahead_);
    }

private:
    static constexpr float look_ahead = 8;
    static constexpr float berth = 0.4F;

    /// A hazard seen from above, relative to the walker.
    struct Circle {
        Vec3 centre;
        float radius = 0;
    };

    std::optional<Circle> first_along(Vec3 direction) const {
        const Vec3 from = question_.at.position;
        const float margin = question_.body_radius + berth;
        Box box{from, from};
        box.include(from + direction * range_);
        std::optional<Circle> first;
        hazards_.near(box.grown(margin), [&](const Hazard& hazard) {
            const Vec3 centre = flat(hazard.centre - from);
            const float along = dot(centre, direction);
            if (along <= 0 || !hazard.is_level_with(from.y)) return;
            float radius = hazard.radius + margin;
            if (hazard.is_level_with(question_.end.y)) {
                radius = std::min(radius, length(flat(question_.end - hazard.centre)) - 0.1F);
            }
            if (distance(centre, direction * std::min(along, range_)) >= radius) return;
            if (!first || along < dot(first->centre, direction)) first = Circle{centre, radius};
        });
        return first;
    }

    /// Aims a little wide of the circle or, from inside it, across and somewhat outwards.
    static Vec3 tangent_to(const Circle& circle, float side) {
        const Vec3 towards = normalised(circle.centre);
        const Vec3 across = cross(up(side), towards);
        const float sine = (circle.radius + 0.02F) / length(circle.centre);
        if (sine >= 1) return normalised(across - towards * std::min(2 * (sine - 0.99F), 1.0F));
        return across * sine + towards * std::sqrt(1 - sine * sine);
    }

    const BypassQuestion& question_;
    const HazardMap& hazards_;
    const NavQuery& nav_;
    Vec3 ahead_;
    float range_;
};

}  // namespace

Vec3 skirt_hazards(Bypass& bypass, const BypassQuestion& question, const HazardMap& hazards,
                   const NavQuery& nav) {
    const Skirter skirter{question, hazards, nav};
    if (hazards.empty() || !skirter.is_obstructed()) {
        bypass = {};
        return question.corner;
    }
    // With a dead end on both sides, it would pace between the two for ever.
    constexpr std::uint8_t most_reversals = 2;
    bypass.barred = true;
    if (bypass.reversals >= most_reversals) return question.corner;

    const std::optional<Vec3> left = skirter.way_past(1);
    const std::optional<Vec3> right = skirter.way_past(-1);
    if (!left && !right) return question.corner;
    bool goes_left = left.has_value();
    if (left && right) {
        goes_left = bypass.side != 0 ? bypass.side > 0
                                     : skirter.alignment(*left) >= skirter.alignment(*right);
    }
    if (bypass.side != 0 && goes_left != (bypass.side > 0)) ++bypass.reversals;
    bypass.side = goes_left ? 1 : -1;
    bypass.barred = false;
    return (goes_left ? left : right).value_or(question.corner);
}

}  // namespace sortie
