#include "sim/mode/movers.hpp"

#include "sim/mode/barriers.hpp"

namespace sortie {

namespace {

/// One mover, in one tick.
struct MoverDriver {
    EntityId id;
    Mover& mover;
    World& world;
    Events& events;
    const Crowd& crowd;
    const Stage& stage;
    const Collision& level = stage.collision;
    const Fixture& fixture = level.fixtures()[mover.fixture];
    const Tick now = world.now;

    Vec3 offset(Tick tick) const {
        return fixture.offset_at(mover.motion, static_cast<double>(tick));
    }
    float along(Tick tick) const {
        return mover.motion.along(static_cast<double>(tick), fixture.track_length());
    }
    Ticks wait() const {
        return std::max(math::round_to_int(fixture.wait / stage.content.match.tick_seconds()), 1);
    }

    /// Tells whether `test` holds for any agent whose body comes within `margin` of the box.
    template <class Test>
    bool anyone_at(const Volume& box, float margin, const Test& test) const {
        bool found = false;
        for (const Faction faction : crowd.factions()) {
            crowd[faction].near(box.foot, length(flat(box.size)) / 2 + 1.5F * margin,
                                [&](const BroadphaseProxy& agent) {
                                    const Capsule& body = agent.shape;
                                    found = found ||
                                            (box.covers(body.foot, body.radius + margin) &&
                                             body.foot.y <= box.foot.y + box.size.y + margin &&
                                             body.foot.y + body.height >= box.foot.y - margin &&
                                             test(agent));
                                });
        }
        return found;
    }

    bool rides(EntityId agent) const {
        const Ride* ride = world.rides.find(agent);
        return ride != nullptr && ride->mover == mover.fixture;
    }

    /// A network player who is coming down on it may already be inside where it has got to.
    bool is_about_to_board(const BroadphaseProxy& agent) const {
        const Ride* ride = world.rides.find(agent.id);
        if (ride == nullptr || ride->clock == now) return false;
        const Collision::Moment then = level.at(ride->clock);
        return level.mover_under(agent.shape.foot + up(0.3F), 3) == mover.fixture;
    }

    bool would_touch(const BroadphaseProxy& agent, Vec3 step) const {
        const BodyDef& def = stage.content.agent[world.agents.at(agent.id).def].body;
        const Capsule& body = agent.shape;
        // As in walking, whatever is below a step's height is stepped onto.
        const Capsule above_knees{body.foot + up(def.step_height), body.radius,
                                  body.height - def.step_height};
        if (rides(agent.id)) {
            const Vec3 crown = body.foot + up(body.height - body.radius);
            const auto ceiling =
                step.y > 0 ? level.cast({crown, crown + up(step.y + 0.05F), body.radius - 0.02F})
                           : std::nullopt;
            if (ceiling && ceiling->fixture != mover.fixture) return true;
            // A wall that it passes has swept its rider against the far rail.
            const auto rail = level.contact_with(mover.fixture, above_knees);
            return rail && rail->depth > 0.02F && dot(rail->normal, step) > 0;
        }
        if (is_about_to_board(agent)) return false;
        const int pieces = 1 + math::floor_to_int(length(step) / (body.radius / 2));
        for (int piece = 1; piece <= pieces; ++piece) {
            Capsule met = above_knees;
            met.foot -= step * (static_cast<float>(piece) / static_cast<float>(pieces));
            const std::optional<Contact> contact = level.contact_with(mover.fixture, met);
            if (contact && dot(contact->normal, normalised(step)) > 0.3F) return true;
        }
        return false;
    }

    bool asks(const BroadphaseProxy& agent) const {
        const Intent& intent = world.intents.at(agent.id);
        return fixture.drive == Drive::near || intent.buttons.use || intent.operates;
    }

    void send(bool to_end, Ticks delay) const {
        send_mover(mover, to_end, delay, events, stage, now);
    }

    void drive_door() const {
        constexpr float margin = 1.5F;
        if (anyone_at(fixture.box, margin,
                      [&](const BroadphaseProxy& agent) { return asks(agent); })) {
            send(true, 0);
        } else if (along(now) == fixture.track_length() &&
                   !anyone_at(fixture.box, margin,
                              [](const BroadphaseProxy& /*agent*/) { return true; })) {
            send(false, wait());
        }
    }

    /// It leaves with a rider who asks, or comes for someone who asks at its other end.
    bool is_called() const {
        constexpr float margin = 1.5F;
        const auto rider_asks = [&](const BroadphaseProxy& agent) {
            return rides(agent.id) && asks(agent);
        };
        const Volume other_end = fixture.box_at(mover.at_end ? Vec3{} : fixture.travel);
        const auto caller_asks = [&](const BroadphaseProxy& agent) {
            return agent.shape.foot.y > other_end.foot.y - 1 && asks(agent);
        };
        return anyone_at(fixture.box_at(offset(now)), 0.1F, rider_asks) ||
               anyone_at(other_end, margin, caller_asks);
    }

    void run() const {
        mover.position = mover.start + offset(now);
        const float goal = mover.at_end ? fixture.track_length() : 0;
        if (along(now) == goal && along(now - 1) != goal) events.order_result.push_back({id, true});

        const bool on_demand = fixture.drive == Drive::near || fixture.drive == Drive::use;
        const bool is_door = fixture.kind == FixtureKind::door;
        if (is_door && on_demand) drive_door();
        if (is_door && fixture.drive == Drive::script)
            set_barrier(world, mover.fixture, along(now + 1) < fixture.track_length(), stage);

        if (const Vec3 step = offset(now + 1) - offset(now); step != Vec3{}) {
            if (anyone_at(fixture.box_at(offset(now)), length(step) + 0.1F,
                          [&](const BroadphaseProxy& agent) { return would_touch(agent, step); }))
                mover.motion.send(dot(step, fixture.travel) < 0, now, now, fixture.track_length());
            return;
        }
        if (mover.motion.last.start > now) return;
        if (along(now) != (mover.at_end ? fixture.track_length() : 0)) {
            // It has turned back, and now tries again.
            mover.motion.send(mover.at_end, now + wait(), now, fixture.track_length());
        } else if (fixture.drive == Drive::loop || (on_demand && !is_door && is_called())) {
            send(!mover.at_end, wait());
        }
    }
};

/// Gives false if a wall stops it, so that the mover may slide out from under it.
bool carry(Vec3& position, float radius, const Collision& level, Tick now) {
    const Vec3 movement = level.carriage(position, now - 1);
    position.y += movement.y;
    if (flat(movement) == Vec3{}) return movement != Vec3{};
    const Vec3 next = position + flat(movement);
    const std::optional<Hit> wall =
        level.cast({position, next + normalised(flat(movement)) * radius});
    if (wall && !level.moves(wall->fixture)) return false;
    position = next;
    return true;
}

}  // namespace

Mover resting_mover(FixtureId id, bool at_end, const Stage& stage) {
    const Fixture& fixture = stage.collision.fixtures()[id];
    return {id, fixture.box.foot, fixture.box.foot + (at_end ? fixture.travel : Vec3{}),
            Motion::resting(fixture.speed * stage.content.match.tick_seconds(),
                            at_end ? fixture.track_length() : 0),
            at_end};
}

void send_mover(Mover& mover, bool to_end, Ticks delay, Events& events, const Stage& stage,
                Tick now) {
    if (std::exchange(mover.at_end, to_end) == to_end) return;
    const Fixture& fixture = stage.collision.fixtures()[mover.fixture];
    mover.motion.send(to_end, now + delay, now, fixture.track_length());
    if (fixture.kind == FixtureKind::door)
        events.mark(to_end ? CueKind::door_opened : CueKind::door_shut, {}, mover.start);
}

void carry_things(World& world, const Stage& stage) {
    const Collision& level = stage.collision;
    if (!level.has_movers()) return;
    const auto is_disturbed = [&](Vec3 centre, float radius) {
        constexpr float highest_carried = 2.5F;
        return std::ranges::any_of(
            level.movers_near({centre - up(highest_carried), radius, highest_carried + radius},
                              0.5F),
            [&](FixtureId id) {
                return level.movement_of(id, world.now - 1, world.now) != Vec3{};
            });
    };
    for (Prop& prop : world.props.rows()) {
        const float radius = solid_of(prop, stage.content).outer_radius();
        if (!prop.carrier && is_disturbed(prop.position, radius) &&
            !carry(prop.position, radius, level, world.now))
            prop.wake();
    }
    for (Pickup& pickup : world.pickups.rows()) {
        DroppedBody& body = pickup.body;
        if (is_disturbed(body.position, DroppedBody::radius) &&
            !carry(body.position, DroppedBody::radius, level, world.now))
            body.resting = false;
    }
}

void bring_riders_forward(World& world, const Collision& level) {
    for (const auto& [id, ride] : world.rides) {
        const Vec3 lag = level.movement_of(ride.mover, ride.clock, world.now);
        if (lag == Vec3{}) continue;
        Vec3& position = world.bodies.at(id).position;
        position = world.rider_lags.insert(id, {position, position + lag}).present;
    }
}

void take_riders_back(World& world) {
    for (const auto& [id, lag] : world.rider_lags) {
        // One who has been put elsewhere since stays there.
        if (Vec3& position = world.bodies.at(id).position; position == lag.present)
            position = lag.own;
    }
    if (!world.rider_lags.empty()) world.rider_lags.clear();
}

void drive_movers(World& world, Events& events, const Crowd& crowd, const Stage& stage) {
    for (auto [id, mover] : world.movers) MoverDriver{id, mover, world, events, crowd, stage}.run();
}

}  // namespace sortie
