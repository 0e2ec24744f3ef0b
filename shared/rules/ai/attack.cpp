#include "shared/rules/ai/attack.hpp"

#include "shared/rules/combat/aim/lead.hpp"
#include "shared/rules/combat/readiness.hpp"

namespace sortie {

Attack plan_attack(const AgentDef& def, const Body& body, const Arsenal& arsenal,
                   const AttackTarget& target, const Content& content) {
    const Vec3 eye = def.body.eye(body);
    const Vec3 chest = target.shape.centre();
    const float range = distance(eye, chest);
    const MeleeDef* melee = melee_of(def, arsenal, content);
    const bool in_reach = melee != nullptr && range - target.shape.radius <= melee->reach;
    const std::uint8_t slot = in_reach ? arsenal.held : choose_slot(arsenal, range, content);
    const Gear& gear = arsenal.slots.at(slot % max_slots);
    if (in_reach || !gear.weapon)
        return {.aim = Aim::along(chest - eye), .weapon = slot, .melee = in_reach};

    const WeaponDef& weapon = content.weapon[*gear.weapon];
    const Vec3 lead =
        lead_point(eye, chest, target.velocity, content.projectile[gear.projectile_of(weapon)]);
    return {.aim = Aim::along(lead - eye),
            .focus = distance(eye, lead),
            .weapon = slot,
            .fire = range <= weapon.range && (weapon.automatic || !arsenal.trigger_spent),
            .scope = range > weapon.range / 3};
}

}  // namespace sortie
