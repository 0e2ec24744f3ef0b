#include "shared/rules/weapons/weapon.hpp"

#include "shared/core/random.hpp"
#include "shared/rules/content.hpp"

namespace sortie {
namespace {

/// A direction spread evenly over a cone. It is drawn from the shot's key, not from a stream of
/// the match, so the shooter's client draws the same.
Aim scattered(const Shot& shot, float cone_degrees) {
    if (cone_degrees == 0) return shot.aim;
    Random random = Random{shot.owner.entity.raw}.keyed(shot.sequence).keyed(shot.pellet);
    const math::SinCos off =
        math::sin_cos(math::radians(cone_degrees * std::sqrt(random.fraction())));
    const math::SinCos round = math::sin_cos(2 * std::numbers::pi * random.fraction());
    const Vec3 forward = shot.aim.direction();
    const Vec3 side = Aim{Angle::of(shot.aim.yaw.degrees() + 90), {}}.direction();
    return Aim::along(forward * static_cast<float>(off.cos) +
                      side * static_cast<float>(off.sin * round.cos) +
                      cross(forward, side) * static_cast<float>(off.sin * round.sin));
}

}  // namespace

void use_weapon(Arsenal& arsenal, const Intent& intent, const Identity& who, Vec3 foot,
                const Content& content, std::vector<Shot>& launches) {
    const AgentDef& agent = content.agent[who.def];
    arsenal.cooldown = std::max(arsenal.cooldown - 1, 0);
    arsenal.drawing = std::max(arsenal.drawing - 1, 0);
    if (intent.weapon != arsenal.held && intent.weapon < agent.weapons.size()) {
        arsenal.held = intent.weapon;
        arsenal.drawing = content.weapon[agent.weapons[arsenal.held]].draw_time.ticks;
    }
    const bool ready = arsenal.cooldown == 0 && arsenal.drawing == 0;
    if (!intent.fire || !ready || arsenal.held >= agent.weapons.size()) return;

    const WeaponDef& weapon = content.weapon[agent.weapons[arsenal.held]];
    arsenal.cooldown = weapon.interval.ticks;
    for (int pellet = 0; pellet < weapon.pellets; ++pellet) {
        Shot& shot = launches.emplace_back(
            Shot{.owner = who,
                 .origin = agent.body.eye(foot),
                 .aim = intent.aim,
                 .aim_point = agent.body.eye(foot) + intent.aim.direction() * weapon.range,
                 .projectile = weapon.projectile,
                 .sequence = intent.sequence,
                 .pellet = static_cast<std::uint8_t>(pellet),
                 .rewind = static_cast<std::uint8_t>(intent.rewind)});
        if (weapon.wave) shot.wave = *weapon.wave;
        if (weapon.pattern) shot.pattern = *weapon.pattern;
        shot.aim = scattered(shot, weapon.spread);
    }
}

}  // namespace sortie
