#include "shared/rules/agents/riding.hpp"

#include "shared/level/collision.hpp"

namespace sortie {

namespace {

/// One who jumps on a mover comes down on it again, as in a train.
FixtureId mover_beneath(const Body& body, const Ride& ride, const BodyDef& def,
                        const Collision& level) {
    constexpr float highest_jump = 4;
    if (!body.grounded && (ride.mover == no_fixture || ride.launched)) return no_fixture;
    const float knee = def.step_height + def.radius / 2;
    const FixtureId under =
        level.mover_under(body.position + up(knee), knee + (body.grounded ? 0.1F : highest_jump));
    return body.grounded || under == ride.mover ? under : no_fixture;
}

}  // namespace

void ride_movers(Body& body, Ride& ride, Tick seen, bool lagging, const BodyDef& def,
                 const Collision& level, const MatchRules& rules) {
    const Tick longest_gap = Tick{2} * rules.tick_rate;
    const bool known =
        ride.clock != 0 && ride.clock > seen - longest_gap && ride.clock < seen + longest_gap;
    const Tick from = known ? ride.clock : seen - 1;
    ride.clock = lagging ? std::clamp(seen, from, from + 2) : seen;
    {
        const Collision::Moment then = level.at(from);
        ride.mover = mover_beneath(body, ride, def, level);
    }
    const Vec3 movement = level.movement_of(ride.mover, from, ride.clock);
    body.position.y += movement.y;
    if (flat(movement) == Vec3{}) return;

    // A wall that the mover passes sweeps its rider along the deck.
    const Collision::Moment then = level.at(ride.clock);
    constexpr float longest_carry = 50;
    Body carried{body.position, limited(flat(movement), longest_carry) / rules.tick_seconds(),
                 body.grounded, body.stance};
    slide(carried, def, level, rules);
    body.position = carried.position;
}

bool take_jump_pad(Body& body, Ride& ride, std::span<const JumpPad> pads, const MatchRules& rules) {
    ride.launched = ride.launched && !body.grounded;
    if (body.velocity.y > 0 || rules.gravity <= 0) return false;
    const auto pad = std::ranges::find_if(
        pads, [&](const JumpPad& candidate) { return candidate.zone.holds(body.position); });
    if (pad == pads.end()) return false;

    const Vec3 velocity = pad->launch_velocity(body.position, rules.gravity);
    // As in a jump, half a tick of gravity is given back.
    body.velocity = limited(velocity, 2 * max_speed) + up(rules.gravity * rules.tick_seconds() / 2);
    body.grounded = false;
    // One who is thrown straight up must be able to steer off the pad.
    ride.launched = length(flat(pad->to - pad->zone.centre)) > pad->zone.radius + 0.5F;
    return true;
}

}  // namespace sortie
