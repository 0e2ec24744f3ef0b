#include "shared/rules/aim/aim.hpp"

#include "shared/level/collision.hpp"
#include "shared/rules/aim/twin_stick.hpp"
#include "shared/rules/projectiles/flight.hpp"

namespace sortie {

namespace {

bool can_lock(const Figure& figure, const AimDef& def, const Outlook& outlook) {
    return outlook.is_foe(figure) &&
           distance(outlook.eye, figure.shape.centre()) <= def.assist_range &&
           !outlook.level.blocked(outlook.eye, figure.shape.centre());
}

/// The one nearest to the crosshair.
const Figure* pick_lock(Aim aim, const AimDef& def, const Outlook& outlook) {
    const Vec3 forward = aim.direction();
    auto best_alignment = static_cast<float>(math::cos_degrees(def.lock_cone));
    const Figure* best = nullptr;
    for (const Figure& figure : outlook.figures) {
        const float alignment = dot(forward, normalised(figure.shape.centre() - outlook.eye));
        if (alignment <= best_alignment || !can_lock(figure, def, outlook)) continue;
        best = &figure;
        best_alignment = alignment;
    }
    return best;
}

/// A lock is taken on the press, so one that breaks does not leap to someone else.
const Figure* locked_figure(const Sights& sights, const Intent& intent, const AimDef& def,
                            const Outlook& outlook) {
    if (!intent.buttons.lock_on) return nullptr;
    if (!sights.lock_held) return pick_lock(intent.aim, def, outlook);
    const auto held = std::ranges::find(outlook.figures, sights.lock, &Figure::id);
    return held != outlook.figures.end() && can_lock(*held, def, outlook) ? &*held : nullptr;
}

}  // namespace

Sighting Outlook::cast(Aim aim, float range) const {
    const Sweep ray{eye, eye + aim.direction() * range};
    Sighting first;
    if (const std::optional<Hit> hit = level.cast(ray)) first.distance = hit->fraction * range;
    const Vec3 across = cross(normalised(flat(ray.to - eye)), up(1));
    for (const Figure& figure : figures) {
        // Nearly everyone stands well to one side.
        if (std::abs(dot(figure.shape.foot - eye, across)) > figure.shape.radius + 0.1F) continue;
        if (figure.id == self.entity || !can_hit(self, figure.team, rules)) continue;
        const std::optional<float> hit = cast_at(figure.shape, ray);
        if (hit && *hit * range < first.distance) first = {figure.id, *hit * range};
    }
    return first;
}

void look(Sights& sights, Intent& intent, const AimDef& def, const Outlook& outlook) {
    if (intent.stick.active) intent.aim = twin_stick_aim(intent.stick, def.assist_range, outlook);
    const Figure* locked = locked_figure(sights, intent, def, outlook);
    if (locked) intent.aim = Aim::along(locked->shape.centre() - outlook.eye);
    intent.sighting = outlook.cast(intent.aim, def.range);
    sights = {.aim = intent.aim,
              .lock = locked ? locked->id : EntityId{},
              .lock_held = intent.buttons.lock_on,
              .facing_obstacle =
                  !intent.sighting.agent && intent.sighting.distance < def.obstacle_distance};
}

}  // namespace sortie
