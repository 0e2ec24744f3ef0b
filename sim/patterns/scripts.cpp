#include "sim/patterns/scripts.hpp"

#include "shared/rules/patterns/volley.hpp"
#include "sim/projectiles/homing.hpp"

namespace sortie {
namespace {

void tell_of_script(RunningScript& script, Events& events, const ScriptNews& news) {
    script.run.apply(news);
    script.news.push_back(news);
    events.script_news.push_back(news);
}

void start_script(ProjectilePool& pool, Random& random, Events& events, const Shot& shot,
                  const Content& content, Tick now) {
    if (!shot.pattern || !content.pattern[*shot.pattern].bulletml) return;
    if (pool.scripts.size() >= max_script_runs) {
        ++pool.refused;
        return;
    }
    ScriptStart start{now,
                      random.bits(),
                      pool.next_id,
                      Volley::of(shot, content).muzzle,
                      *shot.pattern,
                      shot.target,
                      Point::of(shot.aim_point)};
    start.muzzle.pellet = Shot::unpredicted;
    start.muzzle.rewind = 0;
    pool.next_id += bulletml::max_bullets + 1;
    pool.scripts.push_back({ScriptRun::of(start, content)});
    events.script_start.push_back(start);
}

/// One script's turn in one tick.
struct ScriptTurn {
    RunningScript& script;
    ProjectilePool& pool;
    Events& events;
    Impacts& impacts;
    const Stage& stage;
    Tick now;

    /// Clients are told where the target is only in the ticks in which that matters.
    void run(ScriptTick& result, const Targets& targets) const {
        ScriptRun& own = script.run;
        const Point told = own.goal;
        if (const auto target = whereabouts_of(own.start.target, targets))
            own.goal = target->position;
        own.run_tick(result, stage.content, stage.collision);
        const Point goal = std::exchange(own.goal, told);
        if (result.took_aim && goal != told)
            tell_of_script(script, events, {.tick = now, .id = own.start.first_id, .goal = goal});

        for (const ScriptedBullet& bullet : result.vanished) {
            impacts.expire(bullet.projectile, bullet.from);
            release_slot(bullet.projectile.id);
        }
        for (const ScriptedBullet& bullet : result.moved) sweep(bullet);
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

    void sweep(const ScriptedBullet& bullet) const {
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
        tell_of_script(script, events, {.tick = now, .id = id, .lost = true});
    }

    void release_slot(std::uint32_t id) const {
        pool.forget(id);
        --pool.scripted;
    }
};

}  // namespace

void run_scripts(ProjectilePool& pool, Random& random, Events& events, const Targets& targets,
                 const Stage& stage, Tick now) {
    for (const Shot& shot : events.shot)
        start_script(pool, random, events, shot, stage.content, now);
    if (pool.scripts.empty()) return;

    Impacts impacts{pool, events, targets, stage};
    ScriptTick result;
    for (RunningScript& script : pool.scripts)
        ScriptTurn{script, pool, events, impacts, stage, now}.run(result, targets);
    std::erase_if(pool.scripts, [](const RunningScript& script) { return script.run.finished(); });
}

void stop_scripts(ProjectilePool& pool, Events& events, Tick now) {
    for (RunningScript& script : pool.scripts) {
        const EntityId owner = script.run.start.muzzle.owner.entity;
        const bool stopped = std::ranges::count(events.interruption, owner) +
                                 std::ranges::count(events.removal, owner) >
                             0;
        if (stopped && script.run.is_emitting())
            tell_of_script(script, events,
                           {.tick = now, .id = script.run.start.first_id, .lost = true});
    }
}

}  // namespace sortie
