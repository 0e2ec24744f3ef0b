#include "shared/rules/agents/climbing/ladder_climb.hpp"

namespace sortie {
namespace {

/// A weaker push than this, such as a stick's drift, neither mounts nor climbs.
constexpr float least_ladder_push = 0.2F;

/// Where the feet are on the rungs. The gap leaves room for a ladder that is itself solid.
Vec3 rung_at(const Ladder& ladder, float height, const BodyDef& def) {
    constexpr float gap = 0.15F;
    return ladder.at(def.radius + gap, height);
}

float ladder_reach_of(const Intent& intent, const ClimbDef& climb) {
    return intent.jump ? std::max<float>(climb.ladder_lunge, climb.ladder_reach)
                       : climb.ladder_reach.value;
}

std::optional<Glide> way_onto(const Ladder& ladder, Vec3 foot, const Intent& intent,
                              const BodyDef& def, const ClimbDef& climb) {
    const float reach = ladder_reach_of(intent, climb);
    const float out = ladder.in_front(foot);
    if (std::abs(out) > def.radius + reach) return std::nullopt;
    if (ladder.to_side(foot) > ladder.half_width + reach / 2) return std::nullopt;

    const float push = -dot(normalised(intent.move), ladder.facing);
    if (std::abs(push) < math::cos_degrees(climb.ladder_angle) - 1e-3) {
        return std::nullopt;
    }
    if (push > 0) {
        if (out < 0 || foot.y > ladder.top || foot.y + def.height < ladder.foot.y) {
            return std::nullopt;
        }
        return Glide{foot, foot, rung_at(ladder, foot.y, def)};
    }
    // Only the last metres of a ladder can be climbed over from behind.
    const bool at_top = ladder.surface_behind && ladder.top - foot.y <= def.height &&
                        std::abs(foot.y - *ladder.surface_behind) <= def.step_height + 0.1F;
    if (out > 0 || !at_top) return std::nullopt;
    return Glide{foot, flat(foot) + up(std::max(foot.y, ladder.top)),
                 rung_at(ladder, ladder.top, def)};
}

bool is_on_rungs(Vec3 foot, const Ladder& ladder, const BodyDef& def) {
    Box rungs;
    rungs.include(rung_at(ladder, ladder.foot.y - def.height, def));
    rungs.include(rung_at(ladder, ladder.top, def));
    return rungs.grown(0.05F).contains(foot);
}

void ascend_rungs(Vec3& foot, Traversal& traversal, float metres, const Ladder& ladder,
                  const BodyDef& def, const Collision& level) {
    const Vec3 next = flat(foot) + up(std::min(foot.y + metres, ladder.top));
    if (!has_way(foot, next, def, level)) return;
    foot = next;
    if (foot.y < ladder.top) return;

    constexpr float past_the_edge = 0.2F;
    const Vec3 landing = ladder.at(-def.radius - past_the_edge, ladder.top);
    if (!has_way(foot, landing, def, level)) return;
    traversal.phase = LadderPhase::dismounting;
    traversal.glide = {foot, foot, landing};
}

/// False at the bottom, which is the ladder's foot or whatever is met first.
bool descend_rungs(Vec3& foot, float metres, const Ladder& ladder, const BodyDef& def,
                   const Collision& level) {
    const Vec3 next = foot - up(metres);
    if (next.y < ladder.foot.y || level.blocked(foot + up(def.step_height), next) ||
        !has_way(foot, next, def, level)) {
        return false;
    }
    foot = next;
    return true;
}

}  // namespace

std::optional<Traversal> mount_ladder(const Body& body, const Intent& intent, const BodyDef& def,
                                      const ClimbDef& climb, const Terrain& terrain) {
    if (!climb.ladders || terrain.ladders.empty() || length(intent.move) < least_ladder_push) {
        return std::nullopt;
    }
    std::optional<Traversal> nearest;
    float least_distance = Box::huge;
    const float reach = 2 * (def.radius + ladder_reach_of(intent, climb));
    for_each_ladder_near(terrain.ladders, body.position, reach, [&](std::size_t index) {
        const auto way = way_onto(terrain.ladders[index], body.position, intent, def, climb);
        if (!way || distance(way->from, way->to) >= least_distance) return;
        least_distance = distance(way->from, way->to);
        nearest = Traversal{.kind = TraversalKind::ladder,
                            .ladder = static_cast<std::uint16_t>(index),
                            .jump_held = intent.jump,
                            .glide = *way};
    });
    if (!nearest) return std::nullopt;
    // The whole body must fit all the way, since it may have to let go at any point.
    const Glide& way = nearest->glide;
    const bool clear = has_way(way.from, way.corner, def, terrain.collision) &&
                       has_way(way.corner, way.to, def, terrain.collision);
    return clear ? nearest : std::nullopt;
}

bool climb_ladder(Body& body, Traversal& traversal, const Intent& intent, const BodyDef& def,
                  const ClimbDef& climb, const Terrain& terrain, const MatchRules& rules) {
    const auto let_go = [&](Vec3 velocity) {
        body.velocity = velocity;
        body.grounded = false;
        traversal = {};
        return false;
    };
    if (!intent.may_climb || traversal.ladder >= terrain.ladders.size()) return let_go({});
    const Ladder& ladder = terrain.ladders[traversal.ladder];
    const float stride = climb.ladder_speed * rules.tick_seconds();
    const float push = -dot(intent.move, ladder.facing);
    traversal.jump_held = traversal.jump_held && intent.jump;

    Vec3 foot = body.position;
    if (traversal.phase != LadderPhase::rungs) {
        if (traversal.glide.advance(foot, stride)) {
            const bool stepped_off = traversal.phase == LadderPhase::dismounting;
            traversal.phase = LadderPhase::rungs;
            traversal.glide = {};
            if (stepped_off) traversal = {};
        }
    } else if (!is_on_rungs(foot, ladder, def)) {
        return let_go({});
    } else if (push >= least_ladder_push) {
        ascend_rungs(foot, traversal, push * stride, ladder, def, terrain.collision);
    } else if (intent.jump && !traversal.jump_held) {
        return let_go(ladder.facing * climb.ladder_kick);
    } else if (push <= -least_ladder_push) {
        if (!descend_rungs(foot, -push * stride, ladder, def, terrain.collision)) return let_go({});
    }
    const Vec3 velocity = (foot - body.position) / rules.tick_seconds();
    body.velocity = limited(velocity, climb.ladder_speed);
    body.position = foot;
    body.grounded = false;
    return true;
}

}  // namespace sortie
