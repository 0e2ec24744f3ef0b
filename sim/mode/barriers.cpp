#include "sim/mode/barriers.hpp"

namespace sortie {

void set_barrier(World& world, FixtureId id, bool shut, const Stage& stage) {
    if (world.story.plot.shut.has(id) == shut) return;
    world.story.plot.set_shut(id, shut);

    const Volume& box = stage.collision.fixtures()[id].box;
    for (Route& route : world.routes.rows()) route.stale = true;
    for (Flyer& flyer : world.flyers.rows()) {
        flyer.path = {};
        if (shut && (box.in_front(flyer.from) < 0) != (box.in_front(flyer.to) < 0)) flyer = {};
    }
    const auto is_beside = [&](Vec3 position) {
        return distance(box.nearest_to(position), position) < 2;
    };
    for (Prop& prop : world.props.rows()) {
        if (is_beside(prop.position)) prop.wake();
    }
    for (Pickup& pickup : world.pickups.rows())
        pickup.body.resting = pickup.body.resting && !is_beside(pickup.body.position);
}

void damage_walls(World& world, Events& events, const Stage& stage) {
    if (world.walls.empty()) return;
    for (const Damage& damage : events.damage) {
        Wall* wall = world.walls.find(damage.target);
        if (wall == nullptr || wall->health <= 0) continue;
        wall->health = std::max(wall->health - damage.amount * damage.share, 0.0F);
        if (wall->health > 0) continue;
        events.mark(CueKind::wall_broken, damage.source.entity, wall->position, damage.target);
        events.removal.push_back(damage.target);
    }
    // A script may have removed one too.
    for (const EntityId id : events.removal.so_far()) {
        if (const Wall* wall = world.walls.find(id))
            set_barrier(world, wall->fixture, false, stage);
    }
}

}  // namespace sortie
