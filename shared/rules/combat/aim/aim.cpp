#include "shared/rules/combat/aim/aim.hpp"

#include "shared/level/collision.hpp"
#include "shared/rules/combat/aim/twin_stick.hpp"
#include "shared/rules/combat/projectiles/flight.hpp"

namespace sortie {

namespace {

bool can_lock(const Hitbox& hitbox, const AimDef& def, const AimContext& aim_context) {
    return aim_context.is_foe(hitbox) &&
           distance(aim_context.eye, hitbox.shape.centre()) <= def.assist_range &&
           !aim_context.level.blocked(aim_context.eye, hitbox.shape.centre());
}

/// The one nearest to the crosshair.
const Hitbox* pick_lock(Aim aim, const AimDef& def, const AimContext& aim_context) {
    const Vec3 forward = aim.direction();
    auto best_alignment = static_cast<float>(math::cos_degrees(def.lock_cone));
    const Hitbox* best = nullptr;
    for (const Hitbox& hitbox : aim_context.figures) {
        const float alignment = dot(forward, normalised(hitbox.shape.centre() - aim_context.eye));
        if (alignment <= best_alignment || !can_lock(hitbox, def, aim_context)) continue;
        best = &hitbox;
        best_alignment = alignment;
    }
    return best;
}

/// A lock is taken on the press, so one that breaks does not leap to someone else.
const Hitbox* locked_figure(const AimState& aim_state, const Intent& intent, const AimDef& def,
                            const AimContext& aim_context) {
    if (!intent.buttons.lock_on) return nullptr;
    if (!aim_state.lock_held) return pick_lock(intent.aim, def, aim_context);
    const auto held = std::ranges::find(aim_context.figures, aim_state.lock, &Hitbox::id);
    return held != aim_context.figures.end() && can_lock(*held, def, aim_context) ? &*held
                                                                                  : nullptr;
}

}  // namespace

LookHit AimContext::cast(Aim aim, float range) const {
    const Sweep ray{eye, eye + aim.direction() * range};
    LookHit first;
    if (const std::optional<Hit> hit = level.cast(ray)) first.distance = hit->fraction * range;
    const Vec3 across = cross(normalised(flat(ray.to - eye)), up(1));
    const float eye_across = across.x * eye.x + across.z * eye.z;
    for (const Hitbox& hitbox : figures) {
        // Nearly everyone stands well to one side.
        const Vec3& foot = hitbox.shape.foot;
        if (std::abs(across.x * foot.x + across.z * foot.z - eye_across) >
            hitbox.shape.radius + 0.1F)
            continue;
        if (hitbox.id == self.entity || !can_hit(self, faction_of(hitbox), rules)) continue;
        const std::optional<float> hit = cast_at(hitbox.shape, ray);
        if (hit && *hit * range < first.distance) first = {hitbox.id, *hit * range};
    }
    return first;
}

void look(AimState& aim_state, Intent& intent, const AimDef& def, const AimContext& aim_context) {
    if (intent.stick.active)
        intent.aim = twin_stick_aim(intent.stick, def.assist_range, aim_context);
    const Hitbox* locked = locked_figure(aim_state, intent, def, aim_context);
    if (locked) intent.aim = Aim::along(locked->shape.centre() - aim_context.eye);
    intent.sighting = aim_context.cast(intent.aim, def.range);
    aim_state = {.aim = intent.aim,
                 .lock = locked ? locked->id : EntityId{},
                 .lock_held = intent.buttons.lock_on,
                 .facing_obstacle =
                     !intent.sighting.agent && intent.sighting.distance < def.obstacle_distance};
}

}  // namespace sortie
