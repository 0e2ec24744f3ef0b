#include "sim/combat/burning.hpp"

namespace sortie {
namespace {

/// Leaves the grid alone if it holds this very scenery already.
void index_scenery(SpatialGrid& grid, const Table<Scenery>& scenery, const Content& content) {
    const std::span<const BroadphaseProxy> known = grid.all();
    bool same = known.size() == scenery.size();
    for (std::size_t row = 0; same && row < known.size(); ++row) {
        const Capsule shape = shape_of(scenery.rows()[row], content);
        same = known[row].id == scenery.ids()[row] && known[row].shape.foot == shape.foot &&
               known[row].shape.radius == shape.radius;
    }
    if (same) return;
    grid.clear();
    for (const auto& [id, thing] : scenery) grid.add({id, shape_of(thing, content)});
    grid.build();
}

/// Everything that a fire can touch.
struct Flammables {
    const Crowd& crowd;
    const SpatialGrid& scenery;
    const Table<Prop>& props;
    const SpatialGrid& prop_grid;
    const Table<Identity>& agents;
};

void pulse(EntityId host, const Fire& fire, const Flammables& around, AreaHarm& harm,
           Events& events, const Stage& stage, Tick now) {
    const FireDef& def = stage.content.fire[fire.def];
    const float radius = radius_of(fire, stage.content, now);
    // Whether the flames get to something that they overlap.
    const auto spread_to = [&](const BroadphaseProxy& thing) {
        if (thing.id == host) return true;
        if (stage.collision.blocked(fire.position, thing.shape.centre())) return false;
        harm.light(events, thing.id, fire.igniter);
        return true;
    };
    const auto hurt = [&](const BroadphaseProxy& thing, HitZone zone) {
        harm.hurt(events, {.source = fire.igniter,
                           .target = thing.id,
                           .amount = def.pulse_damage,
                           .type = DamageType::fire,
                           .zone = zone,
                           .origin = fire.position,
                           .point = thing.shape.centre(),
                           .effects = &def.effects});
    };
    bool burnt_host = false;
    const auto burn_agent = [&](const BroadphaseProxy& agent) {
        if (agent.shape.distance_to(fire.position) > radius || !spread_to(agent)) return;
        burnt_host = burnt_host || agent.id == host;
        hurt(agent, HitZone::body);
    };
    around.crowd.near({fire.igniter, def.affects, stage.content.match}, fire.position, radius,
                      burn_agent);
    if (const Identity* agent = burnt_host ? nullptr : around.agents.find(host))
        around.crowd.near({*agent, Affects::of({Affected::self}), stage.content.match},
                          fire.position, radius, burn_agent);
    const bool reaches_things = def.affects.has(Affected::props);
    around.scenery.near(fire.position, radius, [&](const BroadphaseProxy& thing) {
        if (reaches_things && thing.shape.distance_to(fire.position) <= radius) spread_to(thing);
    });
    around.prop_grid.near(fire.position, radius, [&](const BroadphaseProxy& prop) {
        const PropSolid solid = solid_of(around.props.at(prop.id), stage.content);
        if (solid.distance_to(fire.position) > radius || (!reaches_things && prop.id != host))
            return;
        if (spread_to(prop)) hurt(prop, HitZone::prop);
    });
}

/// The fire that a spark would start, if it falls on something that can burn.
std::optional<Fire> fire_from(const Spark& spark, const Table<Scenery>& scenery,
                              const Table<Prop>& props, const FireInputs& inputs,
                              const Content& content) {
    if (!spark.host) return Fire{spark.def, spark.igniter, spark.position};
    if (const Scenery* thing = scenery.find(spark.host)) {
        if (thing->fuel <= 0) return std::nullopt;
        return Fire{content.scenery[thing->def].burns_as, spark.igniter,
                    shape_of(*thing, content).centre()};
    }
    if (const Prop* prop = props.find(spark.host)) {
        const auto& burns_as = content.prop[prop->def].burns_as;
        if (!burns_as || prop->fuel <= 0) return std::nullopt;
        return Fire{*burns_as, spark.igniter, prop->position};
    }
    const Identity* agent = inputs.agents.find(spark.host);
    if (!agent) return std::nullopt;
    const auto& burns_as = content.agent[agent->def].burns_as;
    if (!burns_as) return std::nullopt;
    return Fire{*burns_as, spark.igniter, centre_of(*agent, inputs.bodies, content)};
}

}  // namespace

void burn(Table<Fire>& fires, Table<Scenery>& scenery, Table<Prop>& props,
          SpatialGrid& scenery_grid, const PropCache& prop_cache, AreaHarm& harm, Events& events,
          const Crowd& crowd, const FireInputs& inputs, const Stage& stage, Tick now) {
    if (fires.empty()) return;
    const Content& content = stage.content;
    if (std::ranges::any_of(fires.rows(), [&](const Fire& fire) { return now >= fire.next_pulse; }))
        index_scenery(scenery_grid, scenery, content);
    const Flammables around{crowd, scenery_grid, props, prop_cache.grid, inputs.agents};
    fires.erase_if([&](EntityId id, Fire& fire) {
        const Identity* agent = inputs.agents.find(id);
        Scenery* thing = scenery.find(id);
        Prop* prop = props.find(id);
        if (agent) fire.position = centre_of(*agent, inputs.bodies, content);
        if (prop) fire.position = prop->position;
        if (now >= fire.next_pulse) {
            pulse(id, fire, around, harm, events, stage, now);
            fire.next_pulse = now + content.fire[fire.def].pulse_interval.ticks;
        }
        if (prop && --prop->fuel <= 0) {
            prop->doom(now + 1, fire.igniter);
            return true;
        }
        const bool burnt_out = thing && --thing->fuel <= 0;
        const bool expired = now >= fire.expires;
        if (burnt_out || (expired && !agent && !thing && !prop)) events.removal.push_back(id);
        return burnt_out || expired;
    });
}

void ignite(Table<Fire>& fires, Entities& entities, Events& events, const Table<Scenery>& scenery,
            const Table<Prop>& props, const FireInputs& inputs, const Content& content, Tick now) {
    for (const Spark& spark : events.spark) {
        if (Fire* burning = fires.find(spark.host)) {
            burning->expires = now + content.fire[burning->def].duration.ticks;
            continue;
        }
        std::optional<Fire> fire = fire_from(spark, scenery, props, inputs, content);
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
