#include "shared/rules/weapons/marksmanship.hpp"

namespace sortie {

std::uint8_t choose_weapon(const AgentDef& agent, std::uint32_t held, float distance,
                           const Content& content) {
    const auto best_at = [&](float reach) {
        const auto rank = [&](const Ref<WeaponDef>& weapon) {
            const float range = content.weapon[weapon].range;
            return std::pair{range < reach, std::abs(range - reach)};
        };
        return static_cast<std::uint8_t>(std::ranges::min_element(agent.weapons, {}, rank) -
                                         agent.weapons.begin());
    };
    return best_at(distance * 1.25F) == held ? static_cast<std::uint8_t>(held) : best_at(distance);
}

Aim lead_target(Vec3 eye, Vec3 target, Vec3 target_velocity, const ProjectileDef& projectile) {
    Vec3 offset = target - eye;
    if (projectile.hitscan || projectile.homing || projectile.arc) return Aim::along(offset);
    for (int refinement = 0; refinement < 2; ++refinement) {
        const float seconds = std::min(length(offset) / projectile.speed, projectile.life.seconds);
        offset = target - eye + target_velocity * seconds +
                 up(projectile.gravity * seconds * seconds / 2);
    }
    return Aim::along(offset);
}

}  // namespace sortie
