#pragma once

#include "sim/agents/crowd.hpp"
#include "sim/agents/parts.hpp"
#include "sim/agents/rewind_buffer.hpp"
#include "sim/combat/projectiles/pool.hpp"
#include "sim/events.hpp"
#include "sim/scene/fixtures.hpp"
#include "sim/scene/props/props.hpp"
#include "sim/stage.hpp"

namespace sortie {

/// What projectiles can meet, besides the level.
struct ProjectileInputs {
    const Table<Identity>& agents;
    const Table<Body>& bodies;
    const Crowd& crowd;
    const RewindBuffer& history;
    const Table<Prop>& props;
    const PropCache& prop_cache;
    Table<PartsState>& parts;
    const Table<Wall>& walls;
};

enum class Fate : std::uint8_t { flies_on, met_level, met_target };

/// The exact tests of one tick, and all that follows from a hit.
class Impacts {
public:
    /// What a sweep has not been ruled out of meeting.
    struct Near {
        bool targets = true;
        bool level = true;
        CandidateTriangles suspects;
    };

    Impacts(ProjectilePool& pool, Events& events, const ProjectileInputs& targets,
            const Stage& stage)
        : pool_(pool),
          events_(events),
          targets_(targets),
          stage_(stage),
          overhang_(longest_overhang(stage.content)) {}

    Fate sweep(const Projectile& projectile, const Sweep& sweep, const Near& near);
    void expire(const Projectile& projectile, Vec3 position);

    float overhang() const { return overhang_; }

private:
    void find_agent(Strike& strike, const Projectile& projectile, const Sweep& sweep) const;
    void find_prop(Strike& strike, const Launch& launch, const Sweep& sweep) const;
    /// Whether it goes through.
    bool hit_agent(const Projectile& projectile, const Strike& strike, const Sweep& sweep);
    void hurt(const Launch& launch, const ProjectileHit& hit, Vec3 point, float multiplier);
    void reflect(const Launch& launch, const Strike& strike, const Sweep& sweep);
    void detonate(const Launch& launch, Vec3 position);
    void tell_scripts(const FlightEnd& end);

    ProjectilePool& pool_;
    Events& events_;
    const ProjectileInputs& targets_;
    const Stage& stage_;
    float overhang_;
};

}  // namespace sortie
