#include "shared/nav/scatter.hpp"
#include "shared/rules/mode/errand.hpp"
#include "sim/ai/brains/thinker.hpp"
#include "sim/ai/tactics/queries.hpp"

namespace sortie {
namespace {

Flourish pick_flourish(const BrainDef& def, Random& random) {
    float drawn = random.fraction();
    for (const auto& [flourish, chance] : {std::pair{Flourish::dash, def.dash_chance.value},
                                           {Flourish::block, def.block_chance.value},
                                           {Flourish::crouch, def.crouch_chance.value}}) {
        drawn -= chance;
        if (drawn < 0) return flourish;
    }
    return Flourish::none;
}

}  // namespace

bool Thinker::hindered_for(Ticks limit) {
    Ticks& hindered = brain.footwork.hindered;
    hindered = length(flat(body.velocity)) < def.body.speed * (route.wanted ? route.pace : 1) * 0.2F
                   ? hindered + 1
                   : 0;
    if (hindered < limit) return false;
    hindered = 0;
    return true;
}

bool Thinker::is_over_void(Vec3 place) const {
    const Collision& level = context.stage.collision;
    return !level.blocked(place + up(def.body.height),
                          {place.x, level.bounds().min.y - 1, place.z});
}

NodeStatus Thinker::move_to(Vec3 goal, float within, float speed) {
    if (distance(body.position, goal) < within) return NodeStatus::success;
    if (def.body.speed == 0) return NodeStatus::failure;
    const Progress progress = route.head_for(goal, std::clamp(speed, 0.0F, 1.0F));
    if (progress != Progress::going) return status_if(progress == Progress::reached);

    // Whoever is there first keeps the rest from the very spot.
    constexpr float elbow_room = 3;
    const bool crowded_out = !def.flying && self.seat == no_seat &&
                             distance(body.position, goal) < within + elbow_room &&
                             hindered_for(content.match.tick_rate);
    return crowded_out ? NodeStatus::success : NodeStatus::running;
}

NodeStatus Thinker::strafe(float wanted) {
    if (!mind.target) return NodeStatus::failure;
    if (def.body.speed == 0 || (self.seat != no_seat && take_errand())) return NodeStatus::running;
    const bool hangs_back = !has_ticket();
    if (wanted <= 0) wanted = def.brain.fighting_distance;
    if (hangs_back) wanted = std::max<float>(wanted, content.tactics.hang_back);
    const Vec3 target = believed_position(mind, world.bodies);
    const float range = distance(body.position, target);
    Footwork& footwork = brain.footwork;
    // The band between the two limits keeps it from dithering at one.
    footwork.closing = range > wanted * (footwork.closing ? 1 : 1.4F);
    if (footwork.closing) {
        route.head_for(target);
        return NodeStatus::running;
    }

    if (now >= footwork.next_turn || footwork.circling == 0) {
        Random& random = world.random.brains;
        footwork.circling = random.chance(0.5F) ? 1 : -1;
        const auto mean = static_cast<float>(def.brain.strafe_time.ticks);
        footwork.next_turn = now + math::round_to_int(mean * random.between(0.5F, 1.5F));
        footwork.flourish = pick_flourish(def.brain, random);
        intent.buttons.dash = footwork.flourish == Flourish::dash && self.seat == no_seat;
    }
    intent.buttons.block |= footwork.flourish == Flourish::block;
    intent.buttons.crouch |= footwork.flourish == Flourish::crouch;
    const Vec3 ahead = normalised(flat(target - body.position));
    const Vec3 retreat = range < wanted * (hangs_back ? 0.8F : 0.5F) ? -ahead : Vec3{};
    intent.move = normalised(cross(ahead, up(footwork.circling)) + retreat);
    if (self.seat != no_seat || def.flying) {
        // Nothing keeps a player's body from a ledge, so it circles by way of the navmesh.
        if (route.head_for(body.position + intent.move * 3) != Progress::going)
            footwork.circling = -footwork.circling;
    } else if (hindered_for(content.match.tick_rate / 4)) {
        footwork.circling = -footwork.circling;
    }
    return NodeStatus::running;
}

NodeStatus Thinker::stand_guard(float speed) {
    if (move_to(brain.home, 0.7F, speed) != NodeStatus::running) {
        intent.aim = {brain.post_facing, {}};
        aimed = true;
    }
    return NodeStatus::running;
}

NodeStatus Thinker::patrol(const NodeCall& call) {
    if (brain.posted) return stand_guard(number(call, 2));

    constexpr std::uint16_t pausing = 1;
    const float wander = number(call, 0);
    const bool rested = call.memory.cursor == pausing && time_is_up(call, 1);
    if (rested) ++brain.waypoint;
    if (call.fresh() || rested) {
        std::optional<Vec3> next;
        if (brain.patrol != 0) {
            const std::vector<Vec3>& round =
                context.stage.map.patrols.at(brain.patrol - 1).waypoints;
            next = round[brain.waypoint % round.size()];
        }
        if (const auto home =
                !next && wander > 0 ? context.caches.nav.nearest(brain.home) : std::nullopt) {
            next = scatter(*home, std::min(wander, 50.0F), context.caches.nav, world.random.brains)
                       .position;
        }
        if (!next) return NodeStatus::failure;
        brain.stroll = *next;
        call.memory.cursor = 0;
    }
    if (call.memory.cursor != pausing &&
        move_to(brain.stroll, 0.7F, number(call, 2)) != NodeStatus::running) {
        call.memory.cursor = pausing;
        start_timer(call);
    }
    return NodeStatus::running;
}

NodeStatus Thinker::keep_formation() {
    const Follower* follower = world.followers.find(id);
    const Squad* squad = follower ? world.squads.find(follower->leader) : nullptr;
    if (!squad) return NodeStatus::failure;
    const Vec3 offset = follower->post - body.position;
    if (length(offset) > 2 || self.seat != no_seat || def.flying) {
        move_to(follower->post, 0);
    } else {
        // A route is not planned again for a goal that has moved so little.
        intent.move = limited(flat(offset) * 2, 1);
        if (!std::exchange(aimed, true) && !mind.target) intent.aim = {squad->facing, {}};
    }
    return NodeStatus::running;
}

NodeStatus Thinker::send_squad(const NodeCall& call) {
    const Squad* squad = world.squads.find(id);
    const std::optional<Vec3> goal = place(call, 0);
    if (!squad || squad->soldiers.empty() || !goal) return NodeStatus::failure;
    for (const EntityId soldier : squad->soldiers) {
        if (world.brains.contains(soldier))
            world.orders.insert(soldier, {*goal, read(call.node.arguments[0]).agent, 3});
    }
    return NodeStatus::success;
}

NodeStatus Thinker::dodge(const NodeCall& call) {
    if (!call.fresh())
        return world.agilities.at(id).dash_left > 1 ? NodeStatus::running : NodeStatus::success;
    const Tick left = brain.threat.lands - now;
    if (left < 0 || left > content.match.tick_rate / 4) return NodeStatus::failure;
    brain.threat.lands = 0;
    const NavQuery& nav = context.caches.nav;
    const std::optional<NavPoint> here = nav.nearest(body.position);
    Vec3 aside = cross(normalised(flat(body.position - brain.threat.from)), up(1));
    // Those who shoot lead their target, so it first tries against the way that it is going.
    if (dot(aside, body.velocity) > 0) aside = -aside;
    for (const Vec3 way : {aside, -aside}) {
        const float room = def.dash.speed * def.dash.duration.seconds + 1;
        if (!here || !nav.is_straight_walk(*here, here->position + way * room) ||
            is_over_void(body.position + way * room))
            continue;
        intent.move = way;
        intent.buttons.dash = true;
        return NodeStatus::running;
    }
    return NodeStatus::failure;
}

NodeStatus Thinker::revive() {
    constexpr float farthest = 20;
    if (self.team != Team::players) return NodeStatus::failure;
    for (const Seat& seat : world.seats.list) {
        const Health* health = world.health.find(seat.agent);
        if (!health || !health->downed() || seat.agent == id ||
            !content.match.are_allied(self, world.agents.at(seat.agent)))
            continue;
        const Vec3 patient = world.bodies.at(seat.agent).position;
        const float away = distance(body.position, patient);
        if (away > farthest) continue;
        intent.buttons.use = away < def.hands.reach * 0.7F;
        if (!intent.buttons.use) route.head_for(patient);
        return NodeStatus::running;
    }
    return NodeStatus::failure;
}

NodeStatus Thinker::advance() {
    const Waypoint& waypoint = context.waypoint;
    if (self.team != Team::players || waypoint.errand == WaypointTask::none)
        return NodeStatus::failure;
    if (is_errand(waypoint)) return take_errand() ? NodeStatus::running : NodeStatus::failure;
    const Vec3 place = waypoint.position.value();
    if (waypoint.errand != WaypointTask::use || distance(eye(), place) > def.hands.reach * 0.9F)
        return move_to(place, waypoint.errand == WaypointTask::use ? 0 : 1);
    intent.buttons.use = wants_use_held();
    return NodeStatus::running;
}

NodeStatus Thinker::find_place(const NodeCall& call) {
    const std::optional<Vec3> centre = place(call, 1);
    if (!centre) return NodeStatus::failure;
    if (context.queries_left == 0) return NodeStatus::running;
    --context.queries_left;
    world.rotas.queries.serve(id);

    Caches& caches = context.caches;
    const PositionQuery query{content.query[call.node.arguments[0].literal.id<QueryDef>()],
                              self,
                              body.position,
                              *centre,
                              world.random.brains.between(-180, 180),
                              caches.crowd,
                              context.stage};
    const std::optional<Vec3> found = call.node.kind == NodeKind::find_air
                                          ? find_air(query, caches.air)
                                          : find_ground(query, caches.nav);
    if (found) write(call.node.arguments[2], Value::of(*found));
    return status_if(found.has_value());
}

}  // namespace sortie
