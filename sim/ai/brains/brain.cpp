#include "sim/ai/brains/brain.hpp"

namespace sortie {

void join_patrol(Brain& brain, std::span<const Patrol> patrols) {
    float nearest = 15;
    for (std::uint32_t patrol = 0; patrol < patrols.size(); ++patrol) {
        for (std::uint32_t waypoint = 0; waypoint < patrols[patrol].waypoints.size(); ++waypoint) {
            const float away = distance(patrols[patrol].waypoints[waypoint], brain.home);
            if (away >= nearest) continue;
            nearest = away;
            brain.patrol = patrol + 1;
            brain.waypoint = waypoint;
        }
    }
}

void notice_threats(Table<Brain>& brains, Random& random, const Events& events,
                    const Table<Identity>& agents, const Table<Body>& bodies,
                    const Content& content, Tick now) {
    const auto warn = [&](EntityId target, Vec3 from, Ticks ticks) {
        Brain& brain = brains.at(target);
        const float chance = content.agent[agents.at(target).def].brain.dodge_chance;
        if (chance > 0 && brain.threat.lands < now && random.chance(chance))
            brain.threat = {from, now + ticks};
    };
    for (const Shot& shot : events.shot) {
        if (!brains.contains(shot.target)) continue;
        const ProjectileDef& def = content.projectile[shot.projectile];
        const float seconds = distance(shot.origin, bodies.at(shot.target).position) / def.speed;
        if (!def.hitscan)
            warn(shot.target, shot.origin,
                 math::floor_to_int(seconds / content.match.tick_seconds()));
    }
    for (const Tell& tell : events.tell) {
        const AbilityDef& def = content.ability[tell.ability];
        if (brains.contains(tell.target) && (def.strike || def.charge)) {
            const Vec3 from = bodies.at(tell.caster).position;
            const float run =
                def.charge ? distance(from, bodies.at(tell.target).position) / def.charge->speed
                           : 0;
            warn(tell.target, from,
                 tell.ticks + math::floor_to_int(run / content.match.tick_seconds()));
        }
    }
}

}  // namespace sortie
