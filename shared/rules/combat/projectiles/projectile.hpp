#pragma once

#include "shared/content/definitions.hpp"
#include "shared/core/quantised.hpp"
#include "shared/rules/agents/damage.hpp"
#include "shared/rules/agents/identity.hpp"
#include "shared/rules/combat/projectiles/path.hpp"
#include "shared/rules/curve.hpp"

namespace sortie {

struct BlastDef;
struct FireDef;

inline constexpr float max_projectile_speed = 2000;

struct HomingDef {
    /// The degrees that it can turn in a second, at a strength of 1.
    Real<0, 3600> turn_rate = 90;
    /// Multiplies the turn rate over its life, by values that are evenly spaced and joined by
    /// straight lines. With none, it is always 1.
    Curve strength;
    /// With no target, it takes the nearest opponent within this many metres, if that one is in
    /// sight.
    Real<0, 200> seek_range = 30;
};
SORTIE_FIELDS(HomingDef, turn_rate, strength, seek_range);

/// Chooses the speed and the pitch so as to come down on the point aimed at.
struct ArcDef {
    /// The top of the arc, in metres above the higher of its two ends.
    Real<0.01, 1000> height = 3;
};
SORTIE_FIELDS(ArcDef, height);

struct BounceDef {
    /// How many times it bounces.
    Whole<0, 255> times = 8;
    /// The share of its speed into the surface that it keeps.
    Real<0, 1> restitution = 0.4F;
    /// The share of its speed along the surface that it loses.
    Real<0, 1> friction = 0.3F;
};
SORTIE_FIELDS(BounceDef, times, restitution, friction);

struct ProjectileDef {
    /// Its speed at launch, in m/s. With `arc`, it is the most that a throw may use.
    Real<0.5, max_projectile_speed> speed = 50;
    /// How fast it falls, in m/s². Give at most one of `gravity`, `hitscan`, `homing` and `path`.
    Real<-100, 100> gravity = 0;
    /// Its radius, in metres. At 0 it is a point.
    Real<0, 5> radius = 0;
    /// How long it flies before it expires.
    Seconds<0.01, 30> life = 2;
    /// The impact damage to what it hits.
    Real<0, 1e9> damage = 10;
    /// What a hit does besides its damage.
    HitEffects effects;
    /// It sets alight what it hits, or leaves this fire where it meets the level.
    std::optional<Ref<FireDef>> fire;
    /// A blast that goes off where it is stopped or expires.
    std::optional<Ref<BlastDef>> blast;
    /// How many bodies it passes through.
    Whole<0, 16> pierce = 0;
    /// Whether an opponent can catch it with `use`, and throw it back.
    bool catchable = false;
    /// Whether it crosses its whole `range` in the tick that it is fired, and then ends.
    bool hitscan = false;
    /// How far a `hitscan` projectile reaches, in metres.
    Real<0.1, 2000> range = 100;
    /// Makes it steer towards a target.
    std::optional<HomingDef> homing;
    /// A curve that it follows.
    std::optional<Ref<PathDef>> path;
    /// Chooses its speed and pitch so that it comes down on the point aimed at. It needs `gravity`.
    std::optional<ArcDef> arc;
    /// Makes it bounce off the level, though not off agents or props. It cannot go with `hitscan`,
    /// `homing` or `path`.
    std::optional<BounceDef> bounce;
    /// Replaces `life`: it passes agents and props, stays where its bounces end, and goes off at
    /// this age. It cannot go with `hitscan`, `homing` or `path`.
    std::optional<Seconds<0.01, 30>> fuse;

    /// Tells whether the level can stop or turn it, and it then go on.
    bool survives_walls() const { return bounce || fuse; }
    /// Tells whether its flight is anything but one straight line or one parabola.
    bool is_curved() const { return homing || path || survives_walls(); }

    std::string fault() const {
        if (std::ranges::count(
                std::array{hitscan, homing.has_value(), path.has_value(), gravity != 0}, true) >
            1) {
            return "give at most one of 'gravity', 'hitscan', 'homing' and 'path'";
        }
        if (survives_walls() && (hitscan || homing || path))
            return "a projectile with 'hitscan', 'homing' or 'path' has no 'bounce' or 'fuse'";
        return arc && gravity <= 0 ? "'arc' needs a 'gravity' above 0" : "";
    }
};
SORTIE_FIELDS(ProjectileDef, speed, gravity, radius, life, damage, effects, fire, blast, pierce,
              catchable, hitscan, range, homing, path, arc, bounce, fuse);

/// All that a projectile's flight follows from. It is sent as it is, so both ends fly the same.
struct Launch {
    Point origin;
    Aim aim;
    Fixed<16> speed;
    Identity owner;
    /// With the owner and the pellet, what a prediction is matched by.
    std::uint32_t sequence = 0;
    DefId<ProjectileDef> def;
    std::uint8_t pellet = 0;
    std::uint8_t rewind = 0;  ///< All its life, it meets agents as they were this many ticks ago.
    bool scoped = false;
};
SORTIE_FIELDS(Launch, origin, aim, speed, owner, sequence, def, pellet, rewind, scoped);

struct Projectile {
    Tick tick = 0;         ///< Of its first sweep.
    std::uint32_t id = 0;  ///< Counts up through the match, and wraps.
    Launch launch;
};
SORTIE_FIELDS(Projectile, tick, id, launch);

/// A projectile met an agent or a prop, which a client cannot work out for itself.
struct ProjectileHit {
    std::uint32_t projectile = 0;
    EntityId target;
    HitZone zone = HitZone::body;
    Point position;
    bool pierced = false;        ///< It flies on.
    MaybeId<ProjectileDef> def;  ///< Only a replay of rules version 1 lacks this.
};
SORTIE_FIELDS(ProjectileHit, projectile, target, zone, position, pierced, def);

}  // namespace sortie
