#include "sim/scene/props/breaking.hpp"

#include "sim/scene/props/dynamics.hpp"

namespace sortie {
namespace {

bool prop_has_left(const Prop& prop, const Box& level) {
    // There is room above and around for a prop that will come down again.
    constexpr float below = 10;
    constexpr float around = 200;
    return prop.position.y < level.min.y - below || !level.grown(around).contains(prop.position);
}

void knock_prop(Prop& prop, const Damage& damage, const Content& content) {
    const float impulse = damage.effects ? damage.effects->knockback * damage.share : 0;
    if (impulse <= 0 || prop.carrier) return;
    const PropSolid solid = solid_of(prop, content);
    const float mass = content.prop[prop.def].mass;
    // A blast presses on the whole of one side, and may even start inside the prop.
    const Vec3 through = damage.type == DamageType::blast ? prop.position : damage.point;
    const Vec3 push = normalised(through - damage.origin) * impulse;
    const Vec3 arm = solid.nearest_to(damage.point) - prop.position;
    const Vec3 twist = prop.orientation.to_local(cross(arm, push));
    const Vec3 inertia = solid.inertia(mass);
    const Vec3 turn{twist.x / inertia.x, twist.y / inertia.y, twist.z / inertia.z};
    prop.velocity = limited(prop.velocity + push / mass, max_prop_speed);
    prop.spin = limited(prop.spin + prop.orientation.to_world(turn), max_prop_spin);
    prop.mover = damage.source;
    prop.wake();
}

}  // namespace

void damage_props(Table<Prop>& props, Events& events, const Content& content, Tick now) {
    for (const Damage& damage : events.damage) {
        Prop* prop = props.find(damage.target);
        if (!prop) continue;
        knock_prop(*prop, damage, content);
        if (prop->health <= 0) continue;
        prop->health -= damage.amount * damage.share;
        if (prop->health > 0) continue;
        prop->doom(now + std::max(content.prop[prop->def].fuse.ticks, 1), damage.source);
    }
}

bool break_props(Table<Prop>& props, Events& events, const Stage& stage, Tick now) {
    const std::size_t removals_before = events.removal.size();
    int blasts = 0;
    for (auto [id, prop] : props) {
        if (!prop.asleep && prop_has_left(prop, stage.collision.bounds())) {
            prop.breaks_at = now;
            events.removal.push_back(id);
            continue;
        }
        if (prop.breaks_at > now) continue;
        if (const auto& blast = stage.content.prop[prop.def].blast) {
            if (++blasts > max_prop_blasts) {
                prop.breaks_at = now + 1;
                continue;
            }
            events.blast.push_back({prop.breaker, prop.position, *blast});
        }
        events.mark(CueKind::prop_broken, prop.breaker.entity, prop.position, id);
        events.removal.push_back(id);
    }
    return events.removal.size() > removals_before;
}

}  // namespace sortie
