#pragma once

#include <optional>

#include "shared/level/collision.hpp"
#include "shared/rules/combat/projectiles/projectile.hpp"
#include "shared/rules/match_rules.hpp"

namespace sortie {

struct Content;

/// Where a projectile that nothing steers is at an age, in ticks, on its path if it has one.
Vec3 position_at(const Launch& launch, Ticks age, const Content& content);

/// What it passes through in the tick that it starts at this age.
Sweep sweep_at(const Launch& launch, Ticks age, const Content& content);

/// For how long a flight needs no test against the level.
struct ClearFlight {
    Ticks until = 0;              ///< No sweep before this age can touch it.
    CandidateTriangles suspects;  ///< For the sweep at that age.
};

/// A straight or ballistic projectile's position as a function of its age, in ticks.
struct Flight {
    /// Each tick's sweep runs a little into the next. Bullet misses a triangle that a sweep only
    /// ends or starts on, so sweeps that met end to end could pass through a wall.
    static constexpr float sweep_ticks = 1.0625F;

    Vec3 origin;
    Vec3 velocity;   ///< Metres per tick.
    float drop = 0;  ///< Metres per tick squared, halved.
    float radius = 0;

    static Flight of(const Launch& launch, const ProjectileDef& def, const MatchRules& rules);

    Vec3 at(float age) const { return origin + velocity * age - up(drop * age * age); }

    /// What it passes through in the tick that it starts at this age.
    Sweep sweep(Ticks age) const {
        const auto start = static_cast<float>(age);
        return {at(start), at(start + sweep_ticks), radius};
    }

    /// The sweep of one that flies any other way, between its places at two ticks.
    static Sweep chord(Vec3 from, Vec3 to, float radius) {
        return {from, lerp(from, to, sweep_ticks), radius};
    }

    /// From `age` on, and up to `life`.
    ClearFlight look_ahead(Ticks age, Ticks life, const Collision& level) const;
};

/// The first thing in a sweep's way. On a tie the level wins, then the lower id.
struct Strike {
    static constexpr std::uint8_t no_part = 255;

    float fraction = 2;
    EntityId agent;  ///< Or a prop. Null for the level.
    Vec3 normal;     ///< Of the level, or of a part.
    std::uint8_t part = no_part;
    FixtureId fixture = no_fixture;

    explicit operator bool() const { return fraction <= 1; }

    void consider(const Collision& level, const Sweep& sweep,
                  const CandidateTriangles& suspects = {}) {
        const std::optional<Hit> hit = level.cast(sweep, suspects);
        if (hit && hit->fraction <= fraction)
            *this = {hit->fraction, {}, hit->normal, no_part, hit->fixture};
    }

    void consider(EntityId id, const Capsule& body, const Sweep& sweep) {
        if (const std::optional<float> hit = cast_at(body, sweep)) consider({*hit, id, {}});
    }

    void consider(const Strike& other) {
        if (std::pair{other.fraction, other.agent} < std::pair{fraction, agent}) *this = other;
    }
};

/// Whether a projectile made at `source` may start from `origin`. An origin is rounded, which right
/// beside a wall can put it on the wall or beyond it, and from there nothing would stop it.
inline bool is_clear_start(Vec3 source, Point origin, const Collision& level) {
    constexpr float margin = 0.02F;
    const Vec3 start = origin.value();
    return start == source || !level.blocked(source, start + normalised(start - source) * margin);
}

/// Whether a shot stops at this faction's agents. It never stops at its owner.
inline bool can_hit(const Identity& owner, Faction faction, const MatchRules& rules) {
    return rules.friendly_fire > 0 || !rules.are_allied(owner, faction);
}
inline bool can_hit(const Identity& owner, Team team, const MatchRules& rules) {
    return can_hit(owner, Faction::of(team), rules);
}

}  // namespace sortie
