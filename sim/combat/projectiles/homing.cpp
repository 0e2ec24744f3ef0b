#include "sim/combat/projectiles/homing.hpp"

namespace sortie {
namespace {

constexpr Ticks ticks_between_seeks = 8;

/// The nearest opponent, if it is in sight, so that a search costs one ray.
EntityId seek_target(Vec3 from, const Identity& owner, float range, const Crowd& crowd,
                     const Stage& stage) {
    const BroadphaseProxy* nearest = nullptr;
    // A shot that no one owns goes for the players.
    const Identity seeker = owner.team == Team::world ? Identity{.team = Team::enemies} : owner;
    crowd.near({seeker, only_enemies, stage.content.match}, from, range,
               [&](const BroadphaseProxy& agent) {
                   const float away = distance(from, agent.shape.centre());
                   if (away >= range) return;
                   range = away;
                   nearest = &agent;
               });
    return nearest && !stage.collision.blocked(from, nearest->shape.centre()) ? nearest->id
                                                                              : EntityId{};
}

}  // namespace

std::optional<HomingTarget> homing_target_of(EntityId agent, const ProjectileInputs& targets) {
    const Hitbox* hitbox = targets.history.hitbox(agent, 0);
    if (!hitbox) return std::nullopt;
    return HomingTarget::of(agent, hitbox->shape);
}

void guide(HomingState& homing_state, Table<Point>& told, Events& events,
           const Projectile& projectile, const ProjectileInputs& targets, const Stage& stage,
           Tick now) {
    const ProjectileDef& def = stage.content.projectile[projectile.launch.def];
    const auto age = static_cast<Ticks>(now - projectile.tick);
    const EntityId before = homing_state.target;
    if (!targets.agents.contains(homing_state.target)) homing_state.target = {};
    if (!homing_state.target && def.homing && age % ticks_between_seeks == 0) {
        homing_state.target = seek_target(homing_state.position, projectile.launch.owner,
                                          def.homing->seek_range, targets.crowd, stage);
    }
    if (homing_state.target != before)
        events.retarget.push_back({projectile.id, homing_state.target});

    const std::optional<HomingTarget> goal = homing_target_of(homing_state.target, targets);
    if (!goal) return;
    if (const Point* last = told.find(goal->target); !last || *last != goal->position) {
        told.insert(goal->target, goal->position);
        events.whereabouts.push_back(*goal);
    }
    homing_state.steer(goal->position.value(), def, age, stage.content.match);
}

}  // namespace sortie
