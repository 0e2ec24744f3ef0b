#include "sim/combat/explode.hpp"

namespace sortie {
namespace {

struct BlastFront {
    const Blast& blast;
    const BlastDef& def;
    AreaHarm& harm;
    Events& events;
    const Stage& stage;

    void reach(const BroadphaseProxy& agent) const {
        const Capsule& body = agent.shape;
        const float share = def.share_at(body.distance_to(blast.position));
        if (share <= 0) return;
        // Cover has to hide the head and the legs too.
        for (const float height : {body.height / 2, body.height - body.radius, body.radius}) {
            if (!sees(body.foot + up(height))) continue;
            hurt(agent.id, HitZone::body, body.centre(), share);
            return;
        }
    }

    void reach(EntityId id, const Prop& prop) const {
        const Vec3 point = solid_of(prop, stage.content).nearest_to(blast.position);
        const float share = def.share_at(distance(blast.position, point));
        if (share > 0 && sees(prop.position)) hurt(id, HitZone::prop, point, share);
    }

    void reach(EntityId id, const Scenery& thing) const {
        const Capsule shape = shape_of(thing, stage.content);
        if (shape.distance_to(blast.position) < def.radius && sees(shape.centre())) light(id);
    }

    void reach(EntityId id, const Wall& wall) const {
        const Vec3 point = stage.collision.fixtures()[wall.fixture].box.nearest_to(blast.position);
        const float share = def.share_at(distance(blast.position, point));
        if (share <= 0) return;
        // The ray stops short, since the wall's nearest point may be on the floor.
        const Vec3 before = point + limited(blast.position - point, 0.05F);
        if (sees(before)) hurt(id, HitZone::prop, point, share);
    }

    bool sees(Vec3 point) const { return !stage.collision.blocked(blast.position, point); }

    void hurt(EntityId target, HitZone zone, Vec3 point, float share) const {
        harm.hurt(events, {.source = blast.source,
                           .target = target,
                           .amount = def.damage,
                           .type = DamageType::blast,
                           .zone = zone,
                           .origin = blast.position,
                           .point = point,
                           .effects = &def.effects,
                           .share = share,
                           .projectile = blast.projectile});
        if (def.ignites) light(target);
    }

    void light(EntityId host) const { harm.light(events, host, blast.source); }
};

}  // namespace

void explode(AreaHarm& harm, Events& events, const Crowd& crowd, const Table<Prop>& props,
             const PropCache& prop_cache, const Table<Scenery>& scenery, const Table<Wall>& walls,
             const Stage& stage) {
    for (const Blast& blast : events.blast) {
        const BlastDef& def = stage.content.blast[blast.def];
        const BlastFront front{blast, def, harm, events, stage};
        events.mark(CueKind::explosion, blast.source.entity, blast.position);
        crowd.near({blast.source, def.affects, stage.content.match}, blast.position, def.radius,
                   [&](const BroadphaseProxy& agent) { front.reach(agent); });
        const bool reaches_things = def.affects.has(Affected::props);
        prop_cache.grid.near(blast.position, def.radius, [&](const BroadphaseProxy& prop) {
            if (reaches_things) front.reach(prop.id, props.at(prop.id));
        });
        for (const auto& [id, wall] : walls) {
            if (reaches_things) front.reach(id, wall);
        }
        if (def.area) events.area.push_back({blast.source, blast.position, *def.area});
        if (def.ignites && reaches_things) {
            for (const auto& [id, thing] : scenery) front.reach(id, thing);
        }
        if (def.fire) events.spark.push_back({{}, blast.position, *def.fire, blast.source});
    }
}

}  // namespace sortie
