#include "shared/rules/combat/patterns/volley.hpp"

#include "shared/rules/combat/projectiles/arc.hpp"
#include "shared/rules/combat/projectiles/flight.hpp"

namespace sortie {

Volley Volley::of(const Shot& shot, const Content& content) {
    Volley volley{.muzzle = {.origin = Point::of(shot.origin),
                             .aim = shot.aim,
                             .owner = shot.owner,
                             .sequence = shot.sequence,
                             .def = shot.projectile,
                             .pellet = shot.pellet,
                             .rewind = shot.rewind,
                             .scoped = shot.scoped},
                  .aim_point = Point::of(shot.aim_point),
                  .target = shot.target,
                  .count = 1};
    if (shot.wave) {
        volley.wave = MaybeId<SalvoDef>::of(*shot.wave);
        volley.count = static_cast<std::uint16_t>(content.wave[*shot.wave].members.value.size());
    }
    return volley;
}

std::optional<Launch> Volley::member(std::size_t index, const Content& content,
                                     const Collision& level) const {
    Launch launch = muzzle;
    const Vec3 centre = muzzle.origin.value();
    float speed_factor = 1;
    if (const SalvoDef* shape = wave_def(content)) {
        const SalvoMember& member = shape->members.value[index];
        const Pose pose = Pose::of(Vec3d::of(centre), muzzle.aim.yaw.degrees(),
                                   shape->level ? 0 : muzzle.aim.pitch.degrees()) *
                          member.pose;
        launch.origin = Point::of(pose.origin.rounded());
        launch.aim = Aim::along(pose.forward.rounded());
        launch.def = member.projectile.value_or(muzzle.def);
        speed_factor = member.speed;
        if (!is_clear_start(centre, launch.origin, level)) return std::nullopt;
    }

    const ProjectileDef& def = content.projectile[launch.def];
    const float speed = std::min(def.speed * speed_factor, max_projectile_speed);
    launch.speed = Fixed<16>::of(speed);
    if (def.arc) {
        const Vec3 landing = aim_point.value();
        aim_arc(launch, flat(landing - centre) + up(landing.y - launch.origin.y.value()), speed,
                def.gravity, *def.arc);
    }
    // It chases where its target is, so it must not be tested against where its target was.
    if (def.homing) launch.rewind = 0;
    return launch;
}

Shot shot_of_step(Shot shot, const PatternDef& pattern, std::size_t step, int round) {
    const PatternStep& def = pattern.steps[step];
    shot.pattern.reset();
    shot.wave.reset();
    if (def.wave) shot.wave = def.wave->id;
    if (def.projectile) shot.projectile = def.projectile->id;
    shot.aim = {
        Angle::of(shot.aim.yaw.degrees() + def.yaw + static_cast<double>(pattern.turn) * round),
        Angle::of(shot.aim.pitch.degrees() + def.pitch)};
    return shot;
}

std::optional<Volley> opening_volley(const Shot& shot, const Content& content) {
    if (!shot.pattern) return Volley::of(shot, content);
    const PatternDef& pattern = content.pattern[*shot.pattern];
    if (pattern.steps.empty() || pattern.steps[0].delay.ticks > 0) return std::nullopt;
    return Volley::of(shot_of_step(shot, pattern, 0, 0), content);
}

}  // namespace sortie
