#include "sim/projectiles/homing.hpp"

namespace sortie {
namespace {

constexpr Ticks ticks_between_seeks = 8;

/// The nearest opponent, if it is in sight, so that a search costs one ray.
EntityId seek_target(Vec3 from, Team own, float range, const Crowd& crowd, const Collision& level) {
    const Presence* nearest = nullptr;
    crowd[opponents_of(own)].near(from, range, [&](const Presence& agent) {
        const float away = distance(from, agent.shape.centre());
        if (away >= range) return;
        range = away;
        nearest = &agent;
    });
    return nearest && !level.blocked(from, nearest->shape.centre()) ? nearest->id : EntityId{};
}

}  // namespace

std::optional<Whereabouts> whereabouts_of(EntityId agent, const Targets& targets) {
    const Figure* figure = targets.history.figure(agent, 0);
    if (!figure) return std::nullopt;
    return Whereabouts::of(agent, figure->shape);
}

void guide(Course& course, Table<Point>& told, Events& events, const Projectile& projectile,
           const Targets& targets, const Stage& stage, Tick now) {
    const ProjectileDef& def = stage.content.projectile[projectile.launch.def];
    const auto age = static_cast<Ticks>(now - projectile.tick);
    const EntityId before = course.target;
    if (!targets.agents.contains(course.target)) course.target = {};
    if (!course.target && def.homing && age % ticks_between_seeks == 0) {
        course.target = seek_target(course.position, projectile.launch.owner.team,
                                    def.homing->seek_range, targets.crowd, stage.collision);
    }
    if (course.target != before) events.retarget.push_back({projectile.id, course.target});

    const std::optional<Whereabouts> goal = whereabouts_of(course.target, targets);
    if (!goal) return;
    if (const Point* last = told.find(goal->target); !last || *last != goal->position) {
        told.insert(goal->target, goal->position);
        events.whereabouts.push_back(*goal);
    }
    course.steer(goal->position.value(), def, age, stage.content.match);
}

}  // namespace sortie
