#include "sim/combat/projectiles/launching.hpp"

#include "shared/rules/combat/patterns/volley.hpp"

namespace sortie {
namespace {

void launch_volley(ProjectilePool& pool, Events& events, Volley volley, const Stage& stage) {
    const Content& content = stage.content;
    const std::size_t launches_before = events.launch.size();
    std::uint16_t reached = 0;
    for (std::uint16_t index = 0; index < volley.count; ++index) {
        const std::optional<Launch> launch = volley.member(index, content, stage.collision);
        if (!launch || !pool.admits(content.match)) continue;
        reached = index + 1;
        const Projectile& added =
            pool.live.emplace_back(Projectile{volley.tick, volley.first_id + index, *launch});
        if (content.projectile[launch->def].homing)
            pool.course_of(added, content.match).target = volley.target;
        events.launch.push_back(added);
    }
    if (events.launch.size() == launches_before) return;

    volley.count = reached;
    pool.next_id += reached;
    if (volley.wave || content.projectile[volley.muzzle.def].homing) {
        events.volley.push_back(volley);
    } else {
        events.lone_launch.push_back(events.launch.back());
    }
}

}  // namespace

void launch_shots(ProjectilePool& pool, Events& events, std::span<const Shot> shots,
                  const Stage& stage, Tick tick) {
    for (const Shot& shot : shots) {
        if (shot.pattern) continue;
        Volley volley = Volley::of(shot, stage.content);
        volley.tick = tick;
        volley.first_id = pool.next_id;
        launch_volley(pool, events, volley, stage);
    }
}

}  // namespace sortie
