#include "shared/rules/crossing.hpp"

#include "shared/level/collision.hpp"

namespace sortie {

namespace {

float flat_distance(Vec3 a, Vec3 b) {
    return length(flat(b - a));
}

float top_speed(const Crosser& crosser) {
    return std::max(crosser.def.body.speed * crosser.pace, 0.1F);
}

/// Gives a move towards the goal that eases off in time to stop there.
Vec3 walk_to(Vec3 goal, const Crosser& crosser) {
    constexpr float seconds_to_stop = 0.15F;
    return limited(flat(goal - crosser.body.position) / (top_speed(crosser) * seconds_to_stop), 1);
}

bool is_at(Vec3 place, float within, const Crosser& crosser) {
    return flat_distance(crosser.body.position, place) < within &&
           std::abs(crosser.body.position.y - place.y) < 1;
}

/// A mover as one of its links sees it.
struct Ferry {
    const Link& link;
    const Crosser& crosser;
    const Fixture& mover = crosser.level.fixtures()[link.fixture];
    const Tick now = crosser.level.tick();

    Vec3 offset(Tick tick) const {
        return crosser.level.offset_of(link.fixture, static_cast<double>(tick));
    }
    bool goes_outward() const { return dot(link.landing - link.take_off, mover.travel) > 0; }
    Vec3 deck() const { return (goes_outward() ? link.take_off : link.landing) + offset(now); }
    /// Tells whether its deck is at that end, and is not known to leave within the time.
    bool rests_at(Vec3 end, float seconds) const {
        const auto ticks = static_cast<Tick>(seconds / crosser.rules.tick_seconds());
        return distance(deck(), end) < 0.05F && offset(now + 1 + ticks) == offset(now);
    }
    bool can_be_boarded() const {
        const float walk = flat_distance(crosser.body.position, link.take_off) / top_speed(crosser);
        return rests_at(link.take_off, std::min(walk + 0.1F, 0.7F * mover.wait));
    }
    /// Riders keep to places of their own, so that the first does not block the rest.
    Vec3 own_spot() const {
        const float room =
            std::min(mover.box.size.x, mover.box.size.z) / 2 - crosser.def.body.radius - 0.4F;
        const double turn = 137.5 * (crosser.id.slot() % 89U);
        return deck() + Aim{Angle::of(std::fmod(turn, 360) - 180), {}}.direction() *
                            std::clamp(room, 0.0F, 1.5F);
    }
    Ticks patience() const {
        const float round_trip = 2 * (mover.track_length() / mover.speed + mover.wait);
        return static_cast<Ticks>(std::min(2 * round_trip + 10, 3600.0F) /
                                  crosser.rules.tick_seconds());
    }
};

CrossingResult ride_over(Crossing& crossing, const Ferry& ferry, Intent& intent) {
    const Link& link = ferry.link;
    const Crosser& crosser = ferry.crosser;
    if (crossing.age > ferry.patience()) return CrossingResult::failed;
    if (crosser.riding == link.fixture) {
        crossing.left_ground = true;
        intent.move =
            walk_to(ferry.rests_at(link.landing, 0) ? link.to : ferry.own_spot(), crosser);
        intent.operates = ferry.rests_at(link.take_off, 0);
        return CrossingResult::going;
    }
    const Vec3 feet = crosser.body.position;
    if (crossing.left_ground && distance(feet, link.to) < distance(feet, link.from)) {
        intent.move = normalised(flat(link.to - feet));
        const bool is_off = !ferry.mover.box_at(ferry.offset(ferry.now)).covers(feet, 0.4F);
        return is_off && crosser.body.grounded ? CrossingResult::arrived : CrossingResult::going;
    }
    if (feet.y < link.from.y - 2) return CrossingResult::failed;
    // If the mover leaves first, it steps back and waits for the next time.
    const bool boards = ferry.rests_at(link.take_off, 0.1F);
    intent.move = walk_to(boards ? link.take_off : link.from, crosser);
    return !boards && is_at(link.from, 0.5F, crosser) ? CrossingResult::arrived
                                                      : CrossingResult::going;
}

/// Gives the move that brings it down on the far end.
Vec3 steer_in_air(const Link& link, const Crosser& crosser) {
    const Body& body = crosser.body;
    const float gravity = std::max<float>(crosser.rules.gravity, 0.1F);
    const float squared =
        body.velocity.y * body.velocity.y + 2 * gravity * (body.position.y - link.to.y);
    if (squared <= 0 || link.kind == LinkKind::clamber)
        return normalised(flat(link.to - body.position));
    const float seconds = std::max((body.velocity.y + std::sqrt(squared)) / gravity, 0.1F);
    return limited(flat(link.to - body.position) / (seconds * top_speed(crosser)), 1);
}

void run_up(const Link& link, Vec3 ahead, const Crosser& crosser, Intent& intent) {
    const Body& body = crosser.body;
    const float to_go = dot(link.take_off - body.position, ahead);
    const bool aims_at_edge = to_go > 0.4F || link.kind == LinkKind::pad;
    intent.move = aims_at_edge ? normalised(flat(link.take_off - body.position)) : ahead;
    if (link.kind == LinkKind::drop) {
        // It could not shed a run's speed in the air, and might overshoot.
        constexpr float stepping_off = 2.5F;
        if (to_go < 1)
            intent.move = intent.move * std::min(stepping_off / top_speed(crosser), 1.0F);
    } else if (link.kind == LinkKind::jump) {
        intent.jump = to_go <= dot(body.velocity, ahead) * crosser.rules.tick_seconds() + 0.03F;
    } else if (link.kind == LinkKind::clamber) {
        intent.aim = Aim::along(ahead);
        intent.jump = to_go <= crosser.def.body.radius +
                                   std::min<float>(crosser.def.climb.reach, 0.2F) + 0.02F;
    }
}

CrossingResult leap_over(Crossing& crossing, const Link& link, const Crosser& crosser,
                         Intent& intent) {
    const Body& body = crosser.body;
    const Vec3 ahead = normalised(flat(link.to - link.from));
    if (crosser.traversal.kind != TraversalKind::none || !body.grounded) {
        // A bump on the way to the edge is no take-off.
        crossing.left_ground = crossing.left_ground || body.velocity.y > 0 ||
                               crosser.traversal.kind != TraversalKind::none ||
                               dot(body.position - link.take_off, ahead) > 0;
        intent.move = steer_in_air(link, crosser);
        return crossing.age > 20 * crosser.rules.tick_rate ? CrossingResult::failed
                                                           : CrossingResult::going;
    }
    const bool is_over = crossing.left_ground && dot(body.position - link.landing, ahead) > 0;
    if (is_at(link.to, is_over ? 0.7F : 0.3F, crosser)) return CrossingResult::arrived;

    const float seconds =
        3 + 1.5F * distance(link.from, link.to) / std::min(top_speed(crosser), 2.0F);
    if (static_cast<float>(crossing.age) * crosser.rules.tick_seconds() > seconds)
        return CrossingResult::failed;
    if (!crossing.left_ground) {
        run_up(link, ahead, crosser, intent);
        return CrossingResult::going;
    }
    // From the near side or from below, walking on could lead over the edge.
    const bool fell_short =
        body.position.y < std::min(link.landing.y, link.to.y) - 0.8F ||
        (link.kind != LinkKind::drop && dot(body.position - link.landing, ahead) < -0.3F);
    if (fell_short && link.kind != LinkKind::pad) return CrossingResult::failed;
    if (link.kind == LinkKind::pad) return CrossingResult::arrived;
    intent.move = normalised(flat(link.to - body.position));
    return CrossingResult::going;
}

}  // namespace

LinkLimits link_limits_of(const AgentDef& def, float pace, const MatchRules& rules) {
    const bool jumps = def.capabilities.has(Capability::jump) && rules.gravity > 0;
    const bool climbs = jumps && def.climb.obstacles && def.capabilities.has(Capability::climb);
    return {.leaps = def.climb.leaps,
            .speed = def.body.speed * pace,
            .acceleration = def.body.acceleration,
            .jump_height = jumps ? def.body.jump_height.value : 0,
            .gravity = rules.gravity,
            .max_drop = def.climb.max_drop,
            .least_climb = def.climb.min_height,
            .greatest_climb = climbs ? def.climb.max_height.value : 0};
}

bool approach_link(const Link& link, const Crosser& crosser, Intent& intent) {
    if (!crosser.body.grounded || !is_at(link.from, 3, crosser)) return false;
    intent.buttons.sprint = intent.buttons.dash = intent.jump = false;
    const bool is_there = is_at(link.from, link.kind == LinkKind::ride ? 1.5F : 0.8F, crosser);
    if (link.kind == LinkKind::ride) {
        const Ferry ferry{link, crosser};
        if (ferry.can_be_boarded()) return is_there;
        intent.operates = true;
    } else {
        // A jump that it could not pay for would be a step off the edge.
        const StaminaDef& stamina = crosser.def.stamina;
        if (link.kind != LinkKind::jump || crosser.agility.fatigue + stamina.jump <= stamina.points)
            return is_there;
    }
    if (is_at(link.from, 0.6F, crosser)) intent.move = {};
    return false;
}

CrossingResult cross_link(Crossing& crossing, const Link& link, const Crosser& crosser,
                          Intent& intent) {
    ++crossing.age;
    intent.jump = intent.buttons.crouch = intent.buttons.sprint = intent.buttons.dash = false;
    intent.crossing = true;
    return link.kind == LinkKind::ride ? ride_over(crossing, {link, crosser}, intent)
                                       : leap_over(crossing, link, crosser, intent);
}

void mind_movers(const Crosser& crosser, Intent& intent) {
    const Collision& level = crosser.level;
    if (level.movement_of(crosser.riding, level.tick(), level.tick() + 1) != Vec3{}) {
        intent.move = {};
        intent.jump = intent.buttons.dash = false;
    }
    if (intent.move == Vec3{}) return;
    for (const FixtureId id : level.movers_near(crosser.def.body.at(crosser.body), 0.8F)) {
        const Fixture& fixture = level.fixtures()[id];
        if (fixture.kind == FixtureKind::door && fixture.drive == Drive::use &&
            !level.motion_of(id).last.outward)
            intent.operates = true;
    }
}

}  // namespace sortie
