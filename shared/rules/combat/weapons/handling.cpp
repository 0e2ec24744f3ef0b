#include "shared/rules/combat/weapons/handling.hpp"

#include "shared/rules/content.hpp"

namespace sortie {

namespace {

constexpr float slowest = 0.01F;

float towards_zero(float value, float step) {
    return std::abs(value) <= step ? 0 : value - std::copysign(step, value);
}

}  // namespace

Aim Handling::kicked(Aim aim) const {
    if (recoil_pitch == 0 && recoil_yaw == 0) return aim;
    const double steepest = steepest_pitch.degrees();
    return {Angle::of(aim.yaw.degrees() + recoil_yaw),
            Angle::of(std::clamp(aim.pitch.degrees() + recoil_pitch, -steepest, steepest))};
}

Ticks at_speed(Ticks usual, float speed) {
    if (usual == 0 || speed == 1) return usual;
    return std::max(math::round_to_int(static_cast<float>(usual) / std::max(speed, slowest)), 1);
}

void note_shot(Handling& handling, Arsenal& arsenal, const WeaponDef& weapon,
               const StatusSet& statuses, Random key) {
    // Rounding each wait to a tick would lose a small bonus, or double it.
    const float wait = static_cast<float>(weapon.interval.ticks) /
                           std::max(statuses.stat(Stat::fire_rate), slowest) +
                       handling.spare_time;
    arsenal.cooldown = std::max(math::floor_to_int(wait), 1);
    handling.spare_time = std::clamp(wait - static_cast<float>(arsenal.cooldown), 0.0F, 0.999F);

    if (const std::optional<RecoilDef>& recoil = weapon.recoil) {
        const float scale = statuses.stat(Stat::recoil);
        const float most = recoil->most;
        handling.recoil_pitch = std::min(handling.recoil_pitch + recoil->pitch * scale, most);
        handling.recoil_yaw =
            std::clamp(handling.recoil_yaw + key.between(-1, 1) * recoil->yaw * scale, -most, most);
    }
    if (weapon.bloom)
        handling.bloom =
            std::min<float>(handling.bloom + weapon.bloom->per_shot, weapon.bloom->most);
    if (!weapon.heat) return;
    const std::size_t slot = arsenal.held % max_slots;
    float& heat = handling.heat.at(slot);
    heat = std::min(heat + weapon.heat->per_shot, 1.0F);
    // Ten shots of 0.1 must overheat it, however their sum rounds.
    if (heat > 0.9999F) handling.overheated |= 1U << slot;
}

void settle_weapons(Handling& handling, const Arsenal& arsenal, const Content& content) {
    const float seconds = content.match.tick_seconds();
    const bool firing = arsenal.cooldown > 0;
    for (std::size_t slot = 0; slot < max_slots; ++slot) {
        float& heat = handling.heat.at(slot);
        if (heat == 0 || (firing && slot == arsenal.held)) continue;
        const MaybeId<WeaponDef> weapon = arsenal.slots.at(slot).weapon;
        const HeatDef def = weapon ? content.weapon[*weapon].heat.value_or(HeatDef{}) : HeatDef{};
        heat = towards_zero(heat, def.cooling * seconds);
        if (heat <= def.resumes_at) handling.overheated &= ~(1U << slot);
    }
    if (firing) return;
    const WeaponDef* weapon = arsenal.weapon(content);
    const float recovery =
        weapon && weapon->recoil ? weapon->recoil->recovery * seconds : Box::huge;
    handling.recoil_pitch = towards_zero(handling.recoil_pitch, recovery);
    handling.recoil_yaw = towards_zero(handling.recoil_yaw, recovery);
    handling.bloom = towards_zero(
        handling.bloom, weapon && weapon->bloom ? weapon->bloom->recovery * seconds : Box::huge);
}

}  // namespace sortie
