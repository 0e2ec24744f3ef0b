#include "sim/projectiles/flights.hpp"

namespace sortie {
namespace {

/// The exact tests, for the projectiles that the cache could not rule out.
struct Tracer {
    Flights& flights;
    Events& events;
    const Table<Identity>& agents;
    const Crowd& crowd;
    const History& history;
    const Stage& stage;

    /// Whether it ended.
    bool trace(const Projectile& projectile, std::uint32_t slot, Ticks age) {
        const ProjectileDef& def = stage.content.projectile[projectile.launch.def];
        const Flight flight = flights.flight(slot);
        const Sweep sweep = flight.sweep(age);
        const Ticks last_age = def.life.ticks - 1;

        Strike strike;
        if (flights.near_agents(slot)) meet_agents(strike, projectile.launch, sweep);
        if (flights.near_level(slot)) strike.consider(stage.collision, sweep);
        if (strike) {
            resolve(projectile, def, strike, sweep.at(strike.fraction));
            return true;
        }
        if (age >= last_age) {
            events.expiry.push_back(projectile.id);
            return true;
        }
        if (flights.near_level(slot)) {
            const Ticks clear = flight.clear_until(age + 1, def.life.ticks, stage.collision);
            flights.set_clear_until(slot, std::min(clear, last_age));
        }
        return false;
    }

    void meet_agents(Strike& strike, const Launch& launch, const Sweep& sweep) const {
        constexpr float tolerance = 0.05F;
        const float reach = length(flat(sweep.to - sweep.from)) / 2 + sweep.radius + tolerance +
                            history.drift(launch.rewind);
        for (const Team team : agent_teams) {
            if (!can_hit(launch.owner, team, stage.content.match)) continue;
            crowd[team].near(sweep.at(0.5F), reach, [&](const Presence& agent) {
                const Figure* then = history.figure(agent.id, launch.rewind);
                if (then && agent.id != launch.owner.entity)
                    strike.consider(agent.id, then->shape, sweep);
            });
        }
    }

    void resolve(const Projectile& projectile, const ProjectileDef& def, const Strike& strike,
                 Vec3 point) {
        const Launch& launch = projectile.launch;
        if (strike.agent) {
            const HitZone zone = zone_at(strike.agent, point, launch.rewind);
            events.hit.push_back({projectile.id, strike.agent, zone});
            events.damage.push_back(
                {launch.owner, strike.agent, def.damage, DamageType::impact, zone});
        } else {
            events.impact.push_back({projectile.id, point});
        }
        if (def.fire) {
            // Clear of the surface, or the surface would hide the fire from all around it.
            const Vec3 place = point + strike.normal * 0.2F;
            events.spark.push_back({strike.agent, place, *def.fire, launch.owner});
        }
    }

    HitZone zone_at(EntityId target, Vec3 point, Ticks rewind) const {
        const AgentDef& def = stage.content.agent[agents.at(target).def];
        const Capsule shape = history.figure(target, rewind)->shape;
        const float height = point.y - shape.foot.y;
        const bool head =
            def.health.head_share > 0 && height >= shape.height * (1 - def.health.head_share);
        return head ? HitZone::head : HitZone::body;
    }
};

}  // namespace

void fly_projectiles(ProjectilePool& pool, Flights& flights, Events& events,
                     Table<PartsState>& /*parts*/, const Targets& targets, const Stage& stage,
                     Tick now) {
    flights.catch_up(pool, stage.content, now);
    Tracer tracer{flights, events, targets.agents, targets.crowd, targets.history, stage};
    // From the highest slot down, so whichever moves into a freed slot has had its turn.
    for (const std::uint32_t slot : flights.sift(targets.crowd)) {
        Projectile& projectile = pool.live[slot];
        if (!tracer.trace(projectile, slot, static_cast<Ticks>(now - projectile.tick))) continue;
        projectile = pool.live.back();
        pool.live.pop_back();
        flights.remove(slot);
    }
    flights.grow_older();
}

}  // namespace sortie
