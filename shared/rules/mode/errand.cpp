#include "shared/rules/mode/errand.hpp"

namespace sortie {
namespace {

struct ErrandPlanner {
    const Waypoint& waypoint;
    const ErrandRunner& runner;
    const Collision& level;
    const Content& content;
    const AgentDef& def = content.agent[runner.self.def];
    Vec3 position = runner.body.position;
    Vec3 eye = def.body.eye(runner.body);
    Vec3 destination = waypoint.position.value();
    ErrandPlan plan;

    bool is_within(Vec3 point, float radius) const {
        constexpr float storey = 2.5F;
        return length(flat(point - position)) <= radius && std::abs(point.y - position.y) < storey;
    }

    /// A client learns late what its press did, and a second would throw what the first lifted.
    void tap() {
        const Ticks second = content.match.tick_rate;
        if (runner.now % second < second / 5) plan.use = UseButton::pressed;
    }

    void look_along(Vec3 way) {
        plan.attack = Attack{.aim = Aim::along(way), .weapon = runner.arsenal.held};
    }

    void head_for(Vec3 goal) {
        plan.goal = goal;
        plan.distant = !is_within(goal, 4);
    }

    /// A route may end a metre from its goal, so the last steps are taken without one.
    void approach(Vec3 goal) {
        head_for(goal);
        plan.direct = is_within(goal, 2) && !level.blocked(eye, goal + up(0.3F));
    }

    /// Gives a point to one side, which changes every two seconds.
    Vec3 sidestep(Vec3 opponent) const {
        const Tick turn = runner.now / (Tick{2} * content.match.tick_rate) + runner.self.seat;
        return position + cross(normalised(flat(opponent - position)), up(turn % 2 == 0 ? 3 : -3));
    }

    /// The margin inside the radius is for routes, which bend and lag.
    void hold(Vec3 centre, float radius) {
        constexpr float near_enough = 0.5F;
        if (!is_within(centre, radius)) {
            approach(centre);
            return;
        }
        const float room = std::max(0.6F * radius - near_enough, 0.0F);
        Vec3 offset = flat((runner.threat ? sidestep(*runner.threat) : position) - centre);
        // Whoever is escorted needs the way clear.
        const float clearance = runner.subject ? std::min(2.5F, room) : 0;
        if (is_within(centre, clearance)) offset = normalised(flat(position - centre)) * room;
        const Vec3 goal = centre + limited(offset, room);
        if (is_within(goal, near_enough)) return;
        if (room > near_enough && !level.blocked(centre + up(1), goal + up(1))) {
            head_for(goal);
        } else if (!is_within(centre, room + near_enough)) {
            approach(centre);
        }
    }

    bool can_reach(Vec3 point, float size) const {
        return distance(eye, point) - size <= def.hands.reach * 0.9F && !level.blocked(eye, point);
    }

    void use() {
        if (!can_reach(destination, 0)) {
            approach(destination);
            return;
        }
        plan.use = UseButton::working;
    }

    void lift() {
        if (!can_reach(destination, runner.subject ? runner.subject->shape.radius : 0)) {
            approach(destination);
            return;
        }
        look_along(destination - eye);
        tap();
    }

    /// The load hangs where its carrier looks.
    void carry() {
        if (!is_within(destination, 0.7F)) approach(destination);
        const Vec3 way = flat(runner.body.velocity);
        look_along(is_within(destination, 3) || length(way) < 1 ? destination - eye : way);
    }

    void destroy(const AttackTarget& target) {
        const Vec3 centre = target.shape.centre();
        const float away = distance(eye, centre);
        if (away > def.senses.sight_range || level.blocked(eye, centre)) {
            approach(target.shape.foot);
            return;
        }

        const Attack attack = plan_attack(def, runner.body, runner.arsenal, target, content);
        // When the subject is the threat, it is fought as any enemy is.
        if (!runner.threat || away + 0.1F < distance(eye, *runner.threat)) plan.attack = attack;
        if (attack.melee) return;
        const Gear& gear = runner.arsenal.slots.at(attack.weapon % max_slots);
        const float range = gear.weapon ? 0.8F * content.weapon[*gear.weapon].range : 0;
        // Circling finds a way past whatever prop is in the line of fire.
        if (away < std::min<float>(range, def.brain.fighting_distance)) {
            head_for(sidestep(centre));
            return;
        }
        approach(target.shape.foot);
    }

    void decide() {
        constexpr float escort_radius = 6;
        const WaypointTask task = waypoint.errand;
        if (is_carrier(waypoint, runner.self.entity)) {
            carry();
            return;
        }
        if (task == WaypointTask::carry && runner.subject) {
            hold(runner.subject->shape.foot, escort_radius);
        } else if (task == WaypointTask::destroy && runner.subject) {
            destroy(*runner.subject);
        } else if (task == WaypointTask::use) {
            use();
        } else if (task == WaypointTask::lift) {
            lift();
        } else {
            hold(destination, waypoint.radius.value());
        }
        if (!runner.hands_full) return;
        // Full hands can do nothing else, so it throws whatever it has come to hold.
        plan.use = UseButton::released;
        tap();
    }
};

}  // namespace

AttackTarget target_of(const PropDef& def, Vec3 centre) {
    const float radius = def.at(centre).inner_radius();
    return {{centre - up(radius), radius, 2 * radius}};
}

AttackTarget target_of(const Volume& wall, Vec3 feet) {
    constexpr float radius = 0.1F;
    const bool is_thin_ahead = wall.size.z <= wall.size.x;
    const Vec3 normal = is_thin_ahead ? wall.facing : wall.across();
    const float out = std::min(wall.size.x, wall.size.z) / 2 + radius;
    const Vec3 spot = wall.foot + normal * std::copysign(out, dot(feet - wall.foot, normal));
    return {{spot, radius, std::clamp(wall.size.y, 2 * radius, 2.0F)}};
}

ErrandPlan plan_errand(const Waypoint& waypoint, const ErrandRunner& runner, const Collision& level,
                       const Content& content) {
    ErrandPlanner planner{waypoint, runner, level, content};
    planner.decide();
    return planner.plan;
}

}  // namespace sortie
