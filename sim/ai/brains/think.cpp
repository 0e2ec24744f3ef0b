#include "sim/ai/brains/think.hpp"

#include "shared/core/prefetch.hpp"
#include "shared/rules/mode/errand.hpp"
#include "sim/ai/brains/interpreter.hpp"

namespace sortie {
namespace {

/// Gives false if the agent has no order that it can follow now.
bool obey_order(Thinker& thinker) {
    World& world = thinker.world;
    const Order* order = world.orders.find(thinker.id);
    if (!order || world.conditions.at(thinker.id).blocked.has(Capability::move)) return false;

    const Body* quarry = world.bodies.find(order->quarry);
    NodeStatus status = NodeStatus::failure;
    if (quarry || !order->quarry)
        status = thinker.move_to(quarry ? quarry->position : order->place, order->within);
    if (status == NodeStatus::running) {
        halt_tree(thinker);
        return true;
    }
    thinker.context.events.order_result.push_back({thinker.id, status == NodeStatus::success});
    world.orders.erase(thinker.id);
    thinker.route.wanted = false;
    return false;
}

/// Nothing keeps a player's body on the navmesh, so it brakes if it could not otherwise stop.
void mind_the_edge(Thinker& thinker) {
    const Body& body = thinker.body;
    const BodyDef& def = thinker.def.body;
    const Vec3 way = flat(body.velocity);
    if (length_squared(way) < 1) return;
    const float braking =
        std::max<float>(body.grounded ? def.acceleration : def.air_acceleration, 1);
    if (!thinker.is_over_void(body.position +
                              normalised(way) * (length_squared(way) / (2 * braking) + 0.3F)))
        return;
    thinker.route.wanted = thinker.intent.jump = thinker.intent.buttons.dash = false;
    thinker.intent.move = -normalised(way);
}

bool is_beside_void(const Thinker& thinker) {
    constexpr std::array<Vec3, 4> sides{{{1.5F, 0, 0}, {-1.5F, 0, 0}, {0, 0, 1.5F}, {0, 0, -1.5F}}};
    return std::ranges::any_of(
        sides, [&](Vec3 side) { return thinker.is_over_void(thinker.body.position + side); });
}

/// What every brain does, whatever its tree.
void run_reflexes(Thinker& thinker) {
    Intent& intent = thinker.intent;
    const Awareness& mind = thinker.mind;
    const bool seated = thinker.self.seat != no_seat;
    if (!mind.visible) {
        intent.buttons.sprint |= thinker.def.brain.sprints && (seated || !mind.unaware());
        intent.buttons.reload = intent.buttons.light = true;
    }
    if (thinker.on_errand) thinker.run_errand();
    const Vec3 way = flat(thinker.body.velocity);
    if (!thinker.aimed && thinker.just_looked() && length_squared(way) > 0.25F)
        intent.aim = Aim::along(way);

    // The navmesh may cross a step that is too high for a player's legs.
    if (seated && thinker.route.wanted && !thinker.route.arrived &&
        thinker.hindered_for(thinker.content.match.tick_rate / 2)) {
        intent.jump = !is_beside_void(thinker);
        thinker.brain.footwork.circling *= -1;
    }
    if (seated) mind_the_edge(thinker);
    // Full hands cannot fire, so it throws whatever it has come to hold.
    const Hands* hands = thinker.world.hands.find(thinker.id);
    if (hands != nullptr && hands->full() && !thinker.on_errand &&
        !(seated && is_carrier(thinker.context.waypoint, thinker.id)))
        intent.buttons.use = !hands->held;
}

}  // namespace

void think(World& world, Events& events, Caches& caches, const Stage& stage,
           const Waypoint& waypoint) {
    BrainContext context{world, events,   caches,
                         stage, waypoint, stage.content.match.queries_per_tick};
    world.rotas.queries.go_round(world.brains.ids(), [&](std::size_t row) {
        // In a large crowd, a brain's memory has left the caches since its last tick.
        if (const std::size_t soon = row + 2; soon < world.brains.size())
            prefetch_each<NodeMemory>(world.brains.rows()[soon].nodes);
        Thinker thinker{context, world.brains.ids()[row], world.brains.rows()[row]};
        Intent& intent = thinker.intent;
        intent = {.aim = intent.aim, .sequence = intent.sequence + 1, .weapon = intent.weapon};
        thinker.route.wanted = false;
        if (!obey_order(thinker)) tick_tree(thinker);
        run_reflexes(thinker);
    });
}

}  // namespace sortie
