#pragma once

#include "shared/rules/combat/patterns/bulletml/swarm.hpp"
#include "shared/rules/combat/projectiles/flight.hpp"
#include "shared/rules/content.hpp"

namespace sortie {

/// BulletML patterns in flight at once.
inline constexpr std::size_t max_bulletml_runs = 256;

/// A BulletML pattern began. With its news, this is all that its bullets follow from.
struct BulletmlStart {
    Tick tick = 0;
    std::uint64_t seed = 0;
    std::uint32_t first_id = 0;  ///< The emitter's. A bullet's id is this and its serial.
    Launch muzzle;
    DefId<PatternDef> pattern;
    EntityId target;
    Point goal;

    bool owns(std::uint32_t id) const { return id - first_id <= bulletml::max_bullets; }
};
SORTIE_FIELDS(BulletmlStart, tick, seed, first_id, muzzle, pattern, target, goal);

/// What a running script cannot foresee. A goal holds from the start of its tick, and a loss from
/// the end.
struct BulletmlUpdate {
    Tick tick = 0;
    std::uint32_t id = 0;  ///< Of the bullet or the emitter.
    bool lost = false;     ///< It was stopped. Otherwise, something took aim at `goal`.
    Point goal;
};
SORTIE_FIELDS(BulletmlUpdate, tick, id, lost, goal);

/// A bullet with actions, and its move in the tick just run.
struct BulletmlBullet {
    Projectile projectile;
    Vec3 from;
    Vec3 to;

    Sweep sweep(const Content& content) const;
};

/// What one tick of a script did, in the world's space.
struct BulletmlTick {
    std::vector<Projectile> released;  ///< New bullets with no actions: ordinary projectiles.
    std::vector<BulletmlBullet> moved;
    std::vector<BulletmlBullet> vanished;  ///< By their own actions, or of old age.

    bool took_aim = false;
};

/// A BulletML pattern on its plane. The server and each client run one alike.
struct BulletmlRun {
    BulletmlStart start;
    bulletml::Swarm swarm;
    Point goal;
    Ticks age = 0;

    /// The pattern must be a BulletML one.
    static BulletmlRun of(const BulletmlStart& start, const Content& content);

    Tick next_tick() const { return start.tick + age; }
    bool finished() const { return swarm.bullets.empty(); }
    bool is_emitting() const {
        return !finished() && swarm.bullets[0].serial == 0 && !swarm.bullets[0].vanished;
    }

    void apply(const BulletmlUpdate& news);
    Vec3 position_of(const bulletml::Bullet& bullet, const Content& content) const;
    /// Stops a bullet, or the emitter.
    void lose(std::uint32_t id);
    void run_tick(BulletmlTick& result, const Content& content, const Collision& level);
};
SORTIE_FIELDS(BulletmlRun, start, swarm, goal, age);

}  // namespace sortie
