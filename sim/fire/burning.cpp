#include "sim/fire/burning.hpp"

namespace sortie {
namespace {

Capsule shape_of(const Scenery& thing, const Content& content) {
    const float radius = content.scenery[thing.def].radius;
    return {thing.position, radius, 2 * radius};
}

Vec3 centre_of(const Identity& agent, const Hosts& hosts, const Content& content) {
    return content.agent[agent.def].body.at(hosts.bodies.at(agent.entity).position).centre();
}

void pulse(EntityId host, const Fire& fire, const PresenceGrid& scenery, Events& events,
           const Crowd& crowd, const Stage& stage, Tick now) {
    const FireDef& def = stage.content.fire[fire.def];
    const float radius = def.radius_at(now - fire.lit);
    const auto touch = [&](const PresenceGrid& things, bool hurts) {
        things.near(fire.position, radius, [&](const Presence& thing) {
            if (thing.shape.distance_to(fire.position) > radius) return;
            if (thing.id != host) {
                if (stage.collision.blocked(fire.position, thing.shape.centre())) return;
                events.spark.push_back({.host = thing.id, .igniter = fire.igniter});
            }
            if (hurts) {
                events.damage.push_back(
                    {fire.igniter, thing.id, def.pulse_damage, DamageType::fire});
            }
        });
    };
    for (const Team team : agent_teams) touch(crowd[team], true);
    touch(scenery, false);
}

/// The fire that a spark would start, if it falls on something that can burn.
std::optional<Fire> fire_from(const Spark& spark, const Table<Scenery>& scenery, const Hosts& hosts,
                              const Content& content) {
    if (!spark.host) return Fire{spark.def, spark.igniter, spark.position};
    if (const Scenery* thing = scenery.find(spark.host)) {
        if (thing->fuel <= 0) return std::nullopt;
        return Fire{content.scenery[thing->def].burns_as, spark.igniter,
                    shape_of(*thing, content).centre()};
    }
    const Identity* agent = hosts.agents.find(spark.host);
    if (!agent) return std::nullopt;
    const auto& burns_as = content.agent[agent->def].burns_as;
    if (!burns_as) return std::nullopt;
    return Fire{*burns_as, spark.igniter, centre_of(*agent, hosts, content)};
}

}  // namespace

void burn(Table<Fire>& fires, Table<Scenery>& scenery, Table<Prop>& /*props*/,
          PresenceGrid& scenery_grid, const PropCache& /*prop_cache*/, Events& events,
          const Crowd& crowd, const Hosts& hosts, const Stage& stage, Tick now) {
    const Content& content = stage.content;
    if (std::ranges::any_of(fires.rows(),
                            [&](const Fire& fire) { return now >= fire.next_pulse; })) {
        scenery_grid.clear();
        for (const auto& [id, thing] : scenery) scenery_grid.add({id, shape_of(thing, content)});
        scenery_grid.build();
    }
    fires.erase_if([&](EntityId id, Fire& fire) {
        const Identity* agent = hosts.agents.find(id);
        Scenery* thing = scenery.find(id);
        if (agent) fire.position = centre_of(*agent, hosts, content);
        if (now >= fire.next_pulse) {
            pulse(id, fire, scenery_grid, events, crowd, stage, now);
            fire.next_pulse = now + content.fire[fire.def].pulse_interval.ticks;
        }
        const bool burnt_out = thing && --thing->fuel <= 0;
        const bool expired = now >= fire.expires;
        if (burnt_out || (expired && !agent && !thing)) events.removal.push_back(id);
        return burnt_out || expired;
    });
}

void ignite(Table<Fire>& fires, Entities& entities, Events& events, const Table<Scenery>& scenery,
            const Table<Prop>& /*props*/, const Hosts& hosts, const Content& content, Tick now) {
    for (const Spark& spark : events.spark) {
        if (Fire* burning = fires.find(spark.host)) {
            burning->expires = now + content.fire[burning->def].duration.ticks;
            continue;
        }
        std::optional<Fire> fire = fire_from(spark, scenery, hosts, content);
        if (!fire || std::cmp_greater_equal(fires.size(), content.match.max_fires.value)) continue;
        const EntityId host = spark.host ? spark.host : entities.create();
        if (!host) continue;
        const FireDef& def = content.fire[fire->def];
        fire->lit = now;
        fire->next_pulse = now + def.pulse_interval.ticks;
        fire->expires = now + def.duration.ticks;
        fires.insert(host, *fire);
        events.ignition.push_back({host, spark.igniter});
    }
}

}  // namespace sortie
