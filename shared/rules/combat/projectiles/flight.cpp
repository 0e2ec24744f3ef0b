#include "shared/rules/combat/projectiles/flight.hpp"

#include "shared/rules/content.hpp"

namespace sortie {

Vec3 position_at(const Launch& launch, Ticks age, const Content& content) {
    const ProjectileDef& def = content.projectile[launch.def];
    if (!def.path) return Flight::of(launch, def, content.match).at(static_cast<float>(age));
    const double flown = static_cast<double>(launch.speed.value()) * age / content.match.tick_rate;
    const Pose muzzle = Pose::of(Vec3d::of(launch.origin.value()), launch.aim.yaw.degrees(),
                                 launch.aim.pitch.degrees());
    return muzzle.place(content.path[*def.path].at(flown)).rounded();
}

Sweep sweep_at(const Launch& launch, Ticks age, const Content& content) {
    const ProjectileDef& def = content.projectile[launch.def];
    if (!def.path) return Flight::of(launch, def, content.match).sweep(age);
    return Flight::chord(position_at(launch, age, content), position_at(launch, age + 1, content),
                         def.radius);
}

Flight Flight::of(const Launch& launch, const ProjectileDef& def, const MatchRules& rules) {
    const float dt = rules.tick_seconds();
    const float stride = def.hitscan ? def.range / sweep_ticks : launch.speed.value() * dt;
    return {.origin = launch.origin.value(),
            .velocity = launch.aim.direction() * stride,
            .drop = def.gravity * dt * dt / 2,
            .radius = def.radius};
}

ClearFlight Flight::look_ahead(Ticks age, Ticks life, const Collision& level) const {
    // An arc is looked at a piece at a time, as its chord made thicker by the arc's sag.
    constexpr Ticks arc_piece = 16;
    const Ticks end = drop == 0 ? life : std::min(life, age + arc_piece);
    const auto start = static_cast<float>(age);
    const float span = static_cast<float>(end - 1 - age) + sweep_ticks;
    const float sag = std::abs(drop) * span * span / 4;
    const Vec3 from = at(start);
    const Vec3 to = at(start + span);
    const float rounding = 1e-6F * (length(origin) + distance(origin, to));
    const Prospect ahead =
        level.look_along({from, to, radius + sag + rounding}, sweep_ticks / span);
    if (ahead.clear >= 1) return {end, end == life ? ahead.suspects : CandidateTriangles{}};
    const Ticks clear = math::floor_to_int(ahead.clear * span - sweep_ticks + 0.99F);
    return {age + std::max(0, clear), ahead.suspects};
}

}  // namespace sortie
