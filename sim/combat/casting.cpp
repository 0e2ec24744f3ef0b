#include "sim/combat/casting.hpp"

#include "shared/nav/scatter.hpp"
#include "shared/rules/agents/facing.hpp"

namespace sortie {
namespace {

/// One tick of one agent's cast.
struct Casting {
    Caster& caster;
    Random& random;
    Events& events;
    const CastInputs& inputs;
    const Stage& stage;
    const Identity& self;
    Tick now;
    const AbilityDef& def = stage.content.ability[*caster.ability];
    const BodyDef& build = stage.content.agent[self.def].body;
    const Body& body = inputs.bodies.at(self.entity);
    const Intent& intent = inputs.intents.at(self.entity);
    Vec3 middle = build.at(body).centre();

    void run() const {
        if (def.charge && caster.charge != Vec3{}) carry_on(*def.charge);
        if (now == caster.strikes) take_effect();
        if (now >= caster.ends) caster.end(true, stage.content, now);
    }

    void take_effect() const {
        if (def.strike) strike(*def.strike, def.strike->effects);
        if (def.projectile) shoot(*def.projectile);
        if (def.summon) summon(*def.summon);
        if (def.charge) caster.charge = Aim{intent.aim.yaw, {}}.direction() * def.charge->speed;
    }

    /// Whether it reached anyone.
    bool strike(const StrikeDef& blow, const HitEffects& effects) const {
        bool reached = false;
        inputs.crowd[opponents_of(self.team)].near(
            middle, blow.reach, [&](const BroadphaseProxy& other) {
                const Vec3 point = other.shape.centre();
                if (!is_within_arc(intent.aim.yaw, point - middle, blow.arc) ||
                    other.shape.distance_to(middle) > blow.reach ||
                    stage.collision.blocked(middle, point))
                    return;
                events.damage.push_back({.source = self,
                                         .target = other.id,
                                         .amount = blow.damage,
                                         .type = DamageType::melee,
                                         .origin = middle,
                                         .point = point,
                                         .effects = &effects});
                events.mark(CueKind::struck, self.entity, point, other.id);
                reached = true;
            });
        return reached;
    }

    void shoot(DefId<ProjectileDef> projectile) const {
        const Vec3 eye = build.eye(body);
        const Body* target = inputs.bodies.find(caster.target);
        const float range = target ? distance(eye, target->position) : def.range.value;
        Shot& shot =
            events.shot.emplace_back(Shot{.owner = self,
                                          .origin = eye,
                                          .aim = intent.aim,
                                          .target = caster.target,
                                          .aim_point = eye + intent.aim.direction() * range,
                                          .projectile = projectile,
                                          .pellet = Shot::unpredicted});
        if (def.wave) shot.wave = *def.wave;
        if (def.pattern) shot.pattern = *def.pattern;
    }

    void summon(const SummonDef& call) const {
        const std::optional<NavPoint> ground = inputs.nav.nearest(body.position, {2, 10, 2});
        for (int count = std::min<int>(call.count, call.most - caster.minions); ground && count > 0;
             --count) {
            const NavPoint place =
                inputs.nav.walk(*ground, ground->position + random_heading(random) * call.radius);
            events.spawn_request.push_back({.def = call.agent,
                                            .team = self.team,
                                            .position = place.position,
                                            .master = self.entity});
        }
    }

    /// A charge ends on an opponent, at a wall or a ledge, or when its time is up.
    void carry_on(const ChargeDef& charge) const {
        // The navmesh ends this far short of a wall, at most.
        constexpr float wall_gap = 1.2F;
        const Vec3 heading = normalised(caster.charge);
        const bool hit = strike({.damage = charge.damage, .reach = build.radius + 0.3F, .arc = 80},
                                charge.effects);
        const bool stopped = dot(body.velocity, heading) < charge.speed * 0.7F;
        if (!hit && !stopped && now < caster.strikes + charge.duration.ticks) return;
        caster.charge = {};
        caster.ends = now + def.recovery.ticks;
        if (hit || !stopped ||
            !stage.collision.blocked(middle, middle + heading * 2 * (build.radius + wall_gap)))
            return;
        events.mark(CueKind::crashed, self.entity, middle);
        events.interruption.push_back(self.entity);
        events.infliction.push_back(
            {self.entity, to_number(StandardStatus::stunned), charge.stun.ticks});
    }
};

}  // namespace

Tick Caster::ready_at(DefId<AbilityDef> id) const {
    const auto cooldown = std::ranges::find(cooldowns, id, &Cooldown::ability);
    return cooldown == cooldowns.end() ? 0 : cooldown->ready;
}

void Caster::start_cooldown(DefId<AbilityDef> id, const Content& content, Tick now) {
    std::erase_if(cooldowns,
                  [&](const Cooldown& old) { return old.ability == id || old.ready <= now; });
    cooldowns.push_back({id, now + content.ability[id].cooldown.ticks});
}

void Caster::begin(DefId<AbilityDef> id, EntityId self, EntityId victim, Events& events,
                   const Content& content, Tick now) {
    const AbilityDef& def = content.ability[id];
    end(false, content, now);
    ability = MaybeId<AbilityDef>::of(id);
    target = victim;
    began = now;
    strikes = def.on_beat ? content.match.next_beat(now + def.tell.ticks) : now + def.tell.ticks;
    ends = strikes + (def.charge ? def.charge->duration.ticks : 0) + def.recovery.ticks;
    events.tell.push_back({self, victim, id, static_cast<Ticks>(strikes - now)});
}

void Caster::end(bool whole, const Content& content, Tick now) {
    if (!ability) return;
    start_cooldown(*std::exchange(ability, {}), content, now);
    charge = {};
    completed = whole;
}

void count_minions(Table<Caster>& casters, const Table<Minion>& minions) {
    for (Caster& caster : casters.rows()) caster.minions = 0;
    for (const Minion& minion : minions.rows()) {
        if (Caster* master = casters.find(minion.master)) ++master->minions;
    }
}

void drive_charges(const Table<Caster>& casters, Table<Body>& bodies, Table<Intent>& intents) {
    for (const auto& [id, caster] : casters) {
        if (caster.charge == Vec3{}) continue;
        Body& body = bodies.at(id);
        body.velocity = caster.charge + up(body.velocity.y);
        intents.at(id).dashing = true;
    }
}

void run_casts(Table<Caster>& casters, Random& random, Events& events, const CastInputs& inputs,
               const Stage& stage, Tick now) {
    for (auto [id, caster] : casters) {
        if (caster.ability)
            Casting{caster, random, events, inputs, stage, inputs.agents.at(id), now}.run();
    }
}

void break_casts(Table<Caster>& casters, const Events& events, const Table<Condition>& conditions,
                 const Content& content, Tick now) {
    for (const EntityId id : events.interruption) {
        if (Caster* caster = casters.find(id)) caster->end(false, content, now);
    }
    for (auto [id, caster] : casters) {
        if (!caster.ability) continue;
        const Capabilities blocked = conditions.at(id).blocked;
        const bool charges = content.ability[*caster.ability].charge.has_value();
        if (blocked.has(Capability::fire) || (charges && blocked.has(Capability::move)))
            caster.end(false, content, now);
    }
}

}  // namespace sortie
