#include "sim/combat/patterns/bulletml.hpp"

#include "shared/rules/combat/patterns/volley.hpp"
#include "sim/combat/projectiles/homing.hpp"

namespace sortie {
namespace {

void tell_of_bulletml(RunningBulletml& script, Events& events, const BulletmlUpdate& news) {
    script.run.apply(news);
    script.news.push_back(news);
    events.script_news.push_back(news);
}

void start_bulletml(ProjectilePool& pool, Random& random, Events& events, const Shot& shot,
                    const Content& content, Tick now) {
    if (!shot.pattern || !content.pattern[*shot.pattern].bulletml) return;
    if (pool.scripts.size() >= max_bulletml_runs) {
        ++pool.refused;
        return;
    }
    BulletmlStart start{now,
                        random.bits(),
                        pool.next_id,
                        Volley::of(shot, content).muzzle,
                        *shot.pattern,
                        shot.target,
                        Point::of(shot.aim_point)};
    start.muzzle.pellet = Shot::unpredicted;
    start.muzzle.rewind = 0;
    pool.next_id += bulletml::max_bullets + 1;
    pool.scripts.push_back({BulletmlRun::of(start, content)});
    events.script_start.push_back(start);
}

/// One script's turn in one tick.
struct BulletmlTurn {
    RunningBulletml& script;
    ProjectilePool& pool;
    Events& events;
    Impacts& impacts;
    const Stage& stage;
    Tick now;

    /// Clients are told where the target is only in the ticks in which that matters.
    void run(BulletmlTick& result, const ProjectileInputs& targets) const {
        BulletmlRun& own = script.run;
        const Point told = own.goal;
        if (const auto target = homing_target_of(own.start.target, targets))
            own.goal = target->position;
        own.run_tick(result, stage.content, stage.collision);
        const Point goal = std::exchange(own.goal, told);
        if (result.took_aim && goal != told)
            tell_of_bulletml(script, events, {.tick = now, .id = own.start.first_id, .goal = goal});

        for (const BulletmlBullet& bullet : result.vanished) {
            impacts.expire(bullet.projectile, bullet.from);
            release_slot(bullet.projectile.id);
        }
        for (const BulletmlBullet& bullet : result.moved) sweep(bullet);
        for (const Projectile& bullet : result.released) {
            if (admit(bullet)) pool.live.push_back(bullet);
        }
    }

    bool admit(const Projectile& bullet) const {
        const bool admitted = pool.admits(stage.content.match);
        if (admitted) {
            events.launch.push_back(bullet);
        } else {
            lose(bullet.id);
        }
        return admitted;
    }

    void sweep(const BulletmlBullet& bullet) const {
        const Projectile& projectile = bullet.projectile;
        if (projectile.tick == now) {
            if (!admit(projectile)) return;
            ++pool.scripted;
        }
        const Fate fate = impacts.sweep(projectile, bullet.sweep(stage.content), {});
        if (fate == Fate::flies_on) return;
        release_slot(projectile.id);
        // A client finds the level for itself.
        if (fate == Fate::met_level) {
            script.run.lose(projectile.id);
        } else {
            lose(projectile.id);
        }
    }

    void lose(std::uint32_t id) const {
        tell_of_bulletml(script, events, {.tick = now, .id = id, .lost = true});
    }

    void release_slot(std::uint32_t id) const {
        pool.forget(id);
        --pool.scripted;
    }
};

}  // namespace

void run_bulletml(ProjectilePool& pool, Random& random, Events& events,
                  const ProjectileInputs& targets, const Stage& stage, Tick now) {
    for (const Shot& shot : events.shot)
        start_bulletml(pool, random, events, shot, stage.content, now);
    if (pool.scripts.empty()) return;

    Impacts impacts{pool, events, targets, stage};
    BulletmlTick result;
    for (RunningBulletml& script : pool.scripts)
        BulletmlTurn{script, pool, events, impacts, stage, now}.run(result, targets);
    std::erase_if(pool.scripts,
                  [](const RunningBulletml& script) { return script.run.finished(); });
}

void stop_bulletml(ProjectilePool& pool, Events& events, Tick now) {
    for (RunningBulletml& script : pool.scripts) {
        const EntityId owner = script.run.start.muzzle.owner.entity;
        const bool stopped = std::ranges::count(events.interruption, owner) +
                                 std::ranges::count(events.removal.so_far(), owner) >
                             0;
        if (stopped && script.run.is_emitting())
            tell_of_bulletml(script, events,
                             {.tick = now, .id = script.run.start.first_id, .lost = true});
    }
}

}  // namespace sortie
