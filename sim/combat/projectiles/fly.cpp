#include "sim/combat/projectiles/fly.hpp"

#include "sim/combat/projectiles/homing.hpp"

namespace sortie {
namespace {

/// Flies the projectiles that the cache could not rule out.
struct Tracer {
    ProjectilePool& pool;
    Flights& flights;
    Table<Point>& whereabouts;
    Events& events;
    const ProjectileInputs& targets;
    const Stage& stage;
    Tick now;
    Impacts impacts{pool, events, targets, stage};

    /// Whether it ended.
    bool trace(std::uint32_t slot) {
        const Projectile& projectile = pool.live[slot];
        const ProjectileDef& def = stage.content.projectile[projectile.launch.def];
        const auto age = static_cast<Ticks>(now - projectile.tick);
        const Collision::Moment then = stage.collision.at(now - projectile.launch.rewind);
        if (def.survives_walls()) return bounce(projectile, def, age);
        const bool curved = def.is_curved();

        const Sweep sweep = curved ? curve(projectile, def, age) : flights.flight(slot).sweep(age);
        const Impacts::Near near{flights.near_targets(slot), flights.near_level(slot),
                                 flights.suspects(slot)};
        if (impacts.sweep(projectile, sweep, near) != Fate::flies_on) return true;

        if (age >= def.life.ticks - 1) {
            impacts.expire(projectile, sweep.at(1 / Flight::sweep_ticks));
            return true;
        }
        if (near.level && !curved) flights.look_ahead(slot, age + 1, def, stage.collision);
        return false;
    }

    bool bounce(const Projectile& projectile, const ProjectileDef& def, Ticks age) {
        BounceState state = pool.bounce_of(projectile, stage.content);
        Sweep sweep = state.sweep(def.radius);
        const bool survives = state.survives_wall(def);
        const std::optional<Hit> wall =
            survives && !state.resting ? stage.collision.cast(sweep) : std::nullopt;
        if (wall) sweep.to = sweep.at(wall->fraction);
        if (!def.fuse && impacts.sweep(projectile, sweep, {true, !survives, {}}) != Fate::flies_on)
            return true;
        state.advance(wall, def, stage.content.match, stage.collision);
        pool.bounce_of(projectile, stage.content) = state;
        if (age < def.life.ticks - 1) return false;
        impacts.expire(projectile, state.position);
        return true;
    }

    Sweep curve(const Projectile& projectile, const ProjectileDef& def, Ticks age) {
        if (!def.homing) return sweep_at(projectile.launch, age, stage.content);
        HomingState& homing_state = pool.course_of(projectile, stage.content.match);
        guide(homing_state, whereabouts, events, projectile, targets, stage, now);
        return homing_state.advance(def.radius);
    }
};

}  // namespace

void fly_projectiles(ProjectilePool& pool, Flights& flights, Table<Point>& whereabouts,
                     Events& events, const ProjectileInputs& targets, const Stage& stage,
                     Tick now) {
    flights.catch_up(pool, stage, now);
    Tracer tracer{pool, flights, whereabouts, events, targets, stage, now};
    const auto slots =
        flights.sift(targets.crowd, targets.prop_cache.grid, tracer.impacts.overhang());
    // From the highest slot down, so whichever moves into a freed slot has had its turn.
    for (std::size_t turn = 0; turn < slots.size(); ++turn) {
        // They lie far apart in memory.
        const std::uint32_t soon = slots[std::min(turn + 4, slots.size() - 1)];
        prefetch_whole(pool.live[soon]);
        flights.prefetch_details(soon);

        const std::uint32_t slot = slots[turn];
        if (!tracer.trace(slot)) continue;
        pool.remove(slot);
        flights.remove(slot);
    }
    flights.grow_older();
}

std::optional<DefId<ProjectileDef>> catch_projectile(ProjectilePool& pool, Flights& flights,
                                                     Events& events, const Identity& catcher,
                                                     Vec3 hands, float reach, const Stage& stage,
                                                     Tick now) {
    const Content& content = stage.content;
    const Capsule grasp{hands - up(reach), reach, 2 * reach};
    for (std::uint32_t slot = 0; slot < pool.live.size(); ++slot) {
        const Projectile& projectile = pool.live[slot];
        const DefId<ProjectileDef> kind = projectile.launch.def;
        const ProjectileDef& def = content.projectile[kind];
        if (!def.catchable || content.match.are_allied(projectile.launch.owner, catcher)) continue;

        Sweep sweep = def.homing ? pool.course_of(projectile, content.match).sweep(def.radius)
                                 : sweep_at(projectile.launch,
                                            static_cast<Ticks>(now - projectile.tick), content);
        if (def.survives_walls()) sweep = pool.bounce_of(projectile, content).sweep(def.radius);
        if (!cast_at(grasp, sweep) || stage.collision.blocked(hands, sweep.from)) continue;

        events.hit.push_back({projectile.id, catcher.entity, HitZone::hands, Point::of(sweep.from),
                              false, MaybeId<ProjectileDef>::of(kind)});
        flights.catch_up(pool, stage, now);
        pool.remove(slot);
        flights.remove(slot);
        return kind;
    }
    return std::nullopt;
}

}  // namespace sortie
