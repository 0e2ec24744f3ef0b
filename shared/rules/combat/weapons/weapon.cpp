#include "shared/rules/combat/weapons/weapon.hpp"

#include "shared/core/random.hpp"
#include "shared/level/collision.hpp"
#include "shared/rules/agents/facing.hpp"
#include "shared/rules/content.hpp"

namespace sortie {

namespace {

/// A direction spread evenly over a cone.
Aim scattered(const Shot& shot, float cone_degrees) {
    if (cone_degrees == 0) return shot.aim;
    Random random = Random{shot.owner.entity.raw}.keyed(shot.sequence).keyed(shot.pellet);
    const math::SinCos off =
        math::sin_cos(math::radians(cone_degrees * std::sqrt(random.fraction())));
    const math::SinCos round = math::sin_cos(2 * std::numbers::pi * random.fraction());
    const Vec3 forward = shot.aim.direction();
    const Vec3 side = right_of(shot.aim);
    return Aim::along(forward * static_cast<float>(off.cos) +
                      side * static_cast<float>(off.sin * round.cos) +
                      cross(forward, side) * static_cast<float>(off.sin * round.sin));
}

/// A muzzle that is in or beyond a wall fires from the eye, which never is.
Vec3 muzzle_of(const WeaponDef& weapon, Vec3 eye, Aim aim, const Collision& level) {
    if (weapon.muzzle == Vec3{}) return eye;
    constexpr float clearance = 0.03F;
    const Vec3 forward = aim.direction();
    const Vec3 right = right_of(aim);
    const Vec3 muzzle = eye + right * weapon.muzzle.x + cross(right, forward) * weapon.muzzle.y +
                        forward * weapon.muzzle.z;
    return level.cast({eye, muzzle, clearance}) ? eye : muzzle;
}

Aim converged(Aim look, Vec3 eye, Vec3 muzzle, float distance) {
    if (distance >= LookHit::nothing || muzzle == eye) return look;
    const Vec3 forward = look.direction();
    const Vec3 at_target = normalised(eye + forward * distance - muzzle);
    return Aim::along(distance > full_convergence ? at_target : at_target + forward);
}

}  // namespace

float spread_of(const Arsenal& arsenal, const WeaponDef& weapon, const Shooter& shooter,
                const Content& content) {
    constexpr float widest = 89;
    const AgentDef& agent = content.agent[shooter.who.def];
    const float haste = length(shooter.body.velocity) / std::max<float>(agent.body.speed, 1);
    float spread = std::min(
        (weapon.spread + weapon.moving_spread * haste + shooter.bloom) * shooter.spread_stat,
        widest);
    if (const ScopeDef* scope = arsenal.scoped ? arsenal.scope(content) : nullptr)
        spread *= scope->spread;
    if (shooter.who.seat != no_seat) return spread * (1 - agent.aim.skill);
    return std::max<float>(spread, agent.aim.least_spread);
}

void discharge(Gear& gear, const WeaponDef& weapon, Shot shot, float spread,
               std::vector<Shot>& shots) {
    if (weapon.magazine > 0) --gear.loaded;
    shot.owner.means = Means::of(gear.weapon);
    shot.projectile = gear.projectile_of(weapon);
    if (weapon.wave) shot.wave = *weapon.wave;
    if (weapon.pattern) shot.pattern = *weapon.pattern;
    for (; std::cmp_less(shot.pellet, weapon.pellets.value); ++shot.pellet) {
        shots.emplace_back(shot).aim = scattered(shot, spread);
    }
}

bool is_ready(const Arsenal& arsenal, const Content& content) {
    if (arsenal.cooldown > 0 || arsenal.drawing > 0 || arsenal.reloading > 0) return false;
    const WeaponDef* weapon = arsenal.weapon(content);
    return weapon != nullptr && (weapon->magazine == 0 || arsenal.in_hand().loaded > 0) &&
           (weapon->automatic || !arsenal.trigger_spent);
}

void pull_trigger(Arsenal& arsenal, const Intent& intent, const Shooter& shooter,
                  const Content& content, std::vector<Shot>& shots) {
    // The focus is the shooter's word, so it is believed only a little way into the dead zone.
    constexpr float benefit_of_doubt = 0.15F;
    arsenal.trigger_spent = arsenal.trigger_spent && intent.fire;
    if (!intent.fire || !is_ready(arsenal, content)) return;
    const float distance = intent.focus > 0 ? intent.focus : intent.sighting.distance;
    if (std::min(distance, intent.sighting.distance + benefit_of_doubt) < nearest_shot) return;

    const WeaponDef& weapon = *arsenal.weapon(content);
    const Vec3 eye = content.agent[shooter.who.def].body.eye(shooter.body);
    const Vec3 muzzle = muzzle_of(weapon, eye, intent.aim, shooter.level);
    const float aimed_distance = distance < LookHit::nothing ? distance : weapon.range.value;
    arsenal.cooldown = weapon.interval.ticks;
    arsenal.trigger_spent = true;
    discharge(arsenal.in_hand(), weapon,
              {.owner = shooter.who,
               .origin = muzzle,
               .aim = converged(intent.aim, eye, muzzle, distance),
               .target = intent.quarry ? intent.quarry : intent.sighting.agent,
               .aim_point = eye + intent.aim.direction() * aimed_distance,
               .sequence = intent.sequence,
               .rewind = static_cast<std::uint8_t>(intent.rewind),
               .scoped = arsenal.scoped},
              spread_of(arsenal, weapon, shooter, content), shots);
}

}  // namespace sortie
