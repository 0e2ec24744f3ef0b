#include "sim/combat/projectiles/impacts.hpp"

namespace sortie {
namespace {

/// From the middle of a sweep, seen from above.
float reach_of_sweep(const Sweep& sweep) {
    constexpr float tolerance = 0.05F;
    return length(flat(sweep.to - sweep.from)) / 2 + sweep.radius + tolerance;
}

HitZone zone_at(Vec3 point, const Capsule& body, const HealthDef& def) {
    const bool head =
        def.head_share > 0 && point.y - body.foot.y >= body.height * (1 - def.head_share);
    return head ? HitZone::head : HitZone::body;
}

}  // namespace

Fate Impacts::sweep(const Projectile& projectile, const Sweep& sweep, const Near& near) {
    const Launch& launch = projectile.launch;
    Strike solid;
    if (near.targets) find_prop(solid, launch, sweep);
    if (near.level) solid.consider(stage_.collision, sweep, near.suspects);

    // Each turn that does not end it adds a piercing, and those are limited.
    while (near.targets) {
        Strike first = solid;
        find_agent(first, projectile, sweep);
        if (first.agent == solid.agent) break;
        if (!hit_agent(projectile, first, sweep)) return Fate::met_target;
    }
    if (!solid) return Fate::flies_on;

    const Vec3 point = sweep.at(solid.fraction);
    if (solid.agent) {
        events_.hit.push_back({projectile.id, solid.agent, HitZone::prop, Point::of(point), false,
                               MaybeId<ProjectileDef>::of(launch.def)});
        hurt(launch, events_.hit.back(), point, 1);
        tell_scripts({launch.owner, launch.def, point, solid.agent});
        detonate(launch, point);
        return Fate::met_target;
    }

    // Clear of the surface, or the surface would hide a fire or a blast from all around it.
    const Vec3 clear = point + solid.normal * 0.2F;
    events_.impact.push_back({projectile.id, point});
    if (solid.fixture != no_fixture) {
        for (const auto& [id, wall] : targets_.walls) {
            if (wall.fixture == solid.fixture)
                hurt(launch, {projectile.id, id, HitZone::prop}, point, 1);
        }
    }
    tell_scripts({launch.owner, launch.def, clear});
    if (const auto& fire = stage_.content.projectile[launch.def].fire)
        events_.spark.push_back({{}, clear, *fire, launch.owner});
    detonate(launch, clear);
    return Fate::met_level;
}

void Impacts::expire(const Projectile& projectile, Vec3 position) {
    events_.expiry.push_back(projectile.id);
    tell_scripts({projectile.launch.owner, projectile.launch.def, position, {}, true});
    detonate(projectile.launch, position);
}

void Impacts::find_agent(Strike& strike, const Projectile& projectile, const Sweep& sweep) const {
    const Launch& launch = projectile.launch;
    const float reach = reach_of_sweep(sweep) + overhang_ + targets_.history.drift(launch.rewind);
    for (const Faction faction : targets_.crowd.factions()) {
        if (!can_hit(launch.owner, faction, stage_.content.match)) continue;
        targets_.crowd[faction].near(sweep.at(0.5F), reach, [&](const BroadphaseProxy& agent) {
            const Hitbox* then = targets_.history.hitbox(agent.id, launch.rewind);
            if (!then || agent.id == launch.owner.entity) return;
            const PartsState* parts = targets_.parts.find(agent.id);
            consider_agent(strike, *then, parts ? parts->broken : 0, sweep,
                           pool_.passed_by(projectile.id), stage_.content);
        });
    }
}

void Impacts::find_prop(Strike& strike, const Launch& launch, const Sweep& sweep) const {
    targets_.prop_cache.grid.near(
        sweep.at(0.5F), reach_of_sweep(sweep), [&](const BroadphaseProxy& found) {
            const Prop& prop = targets_.props.at(found.id);
            if (prop.carrier && prop.carrier == launch.owner.entity) return;
            if (const auto fraction = cast_at(prop, stage_.content, sweep))
                strike.consider({*fraction, found.id});
        });
}

bool Impacts::hit_agent(const Projectile& projectile, const Strike& strike, const Sweep& sweep) {
    const Launch& launch = projectile.launch;
    const Hitbox& hitbox = *targets_.history.hitbox(strike.agent, launch.rewind);
    const AgentDef& def = stage_.content.agent[hitbox.def];
    const HitResponses responses =
        respond_to(strike, def, launch.def, pool_.passed_by(projectile.id), stage_.content);
    const bool on_part = strike.part != Strike::no_part;
    const Vec3 point = sweep.at(strike.fraction);
    const ProjectileHit hit{projectile.id,
                            hitbox.id,
                            on_part ? HitZone::part : zone_at(point, hitbox.shape, def.health),
                            Point::of(point),
                            responses.has(HitResponse::pierce),
                            MaybeId<ProjectileDef>::of(launch.def)};
    events_.hit.push_back(hit);
    tell_scripts({launch.owner, launch.def, point, hitbox.id});

    if (responses.has(HitResponse::damage))
        hurt(launch, hit, point, on_part ? def.parts[strike.part].damage_multiplier.value : 1);
    if (responses.has(HitResponse::shatter)) {
        if (!targets_.parts.contains(hitbox.id)) targets_.parts.insert(hitbox.id, {});
        targets_.parts.at(hitbox.id).broken |= 1U << strike.part;
        events_.mark(CueKind::part_broken, launch.owner.entity, point, hitbox.id);
    }
    if (hit.pierced) {
        pool_.pass(projectile.id, {hitbox.id, strike.part});
    } else if (responses.has(HitResponse::reflect)) {
        reflect(launch, strike, sweep);
    } else {
        detonate(launch, point);
    }
    return hit.pierced;
}

void Impacts::hurt(const Launch& launch, const ProjectileHit& hit, Vec3 point, float multiplier) {
    const ProjectileDef& def = stage_.content.projectile[launch.def];
    if (const MaybeId<WeaponDef> weapon = launch.owner.means.weapon()) {
        if (const std::optional<FalloffDef>& falloff = stage_.content.weapon[*weapon].falloff)
            multiplier *= falloff->share_at(distance(launch.origin.value(), point));
    }
    events_.damage.push_back({.source = launch.owner,
                              .target = hit.target,
                              .amount = def.damage * multiplier,
                              .zone = hit.zone,
                              .origin = launch.origin.value(),
                              .point = point,
                              .effects = &def.effects,
                              .scoped = launch.scoped,
                              .projectile = MaybeId<ProjectileDef>::of(launch.def)});
    if (def.fire) events_.spark.push_back({hit.target, point, *def.fire, launch.owner});
}

void Impacts::reflect(const Launch& launch, const Strike& strike, const Sweep& sweep) {
    const Vec3 point = sweep.at(strike.fraction);
    const Vec3 incoming = normalised(sweep.to - sweep.from);
    const Vec3 outgoing = incoming - strike.normal * (2 * dot(incoming, strike.normal));
    events_.mark(CueKind::deflected, strike.agent, point, launch.owner.entity);
    if (!is_clear_start(sweep.from, Point::of(point), stage_.collision)) return;
    events_.rebound.push_back(
        {.owner = targets_.agents.at(strike.agent),
         .origin = point,
         .aim = Aim::along(outgoing),
         .target = launch.owner.entity,
         .aim_point = point + outgoing * distance(launch.origin.value(), point),
         .projectile = launch.def,
         .pellet = Shot::unpredicted});
}

void Impacts::tell_scripts(const FlightEnd& end) {
    if (!stage_.content.match.rules.empty()) events_.flight_end.push_back(end);
}

void Impacts::detonate(const Launch& launch, Vec3 position) {
    if (const auto& blast = stage_.content.projectile[launch.def].blast)
        events_.blast.push_back(
            {launch.owner, position, *blast, MaybeId<ProjectileDef>::of(launch.def)});
}

}  // namespace sortie
