#pragma once

#include "shared/content/definitions.hpp"
#include "shared/core/quantised.hpp"
#include "shared/rules/agents/identity.hpp"
#include "shared/rules/damage/damage.hpp"

namespace sortie {

struct FireDef;

struct ProjectileDef {
    Real<0.5, 2000> speed = 50;
    Real<-100, 100> gravity = 0;
    Real<0, 5> radius = 0;
    Seconds<0.01, 30> life = 2;
    Real<0, 1e9> damage = 10;
    std::optional<Ref<FireDef>> fire;  ///< Lights the agent that it hits, or burns where it lands.
};
SORTIE_FIELDS(ProjectileDef, speed, gravity, radius, life, damage, fire);

/// All that a projectile's flight follows from. It is sent as it is, so both ends fly the same.
struct Launch {
    Point origin;
    Aim aim;
    Fixed<16> speed;
    Identity owner;
    std::uint32_t sequence =
        0;  ///< With the owner and the pellet, what a prediction is matched by.
    DefId<ProjectileDef> def;
    std::uint8_t pellet = 0;
    std::uint8_t rewind = 0;  ///< All its life, it meets agents as they were this many ticks ago.
};
SORTIE_FIELDS(Launch, origin, aim, speed, owner, sequence, def, pellet, rewind);

struct Projectile {
    Tick tick = 0;         ///< Of its first sweep.
    std::uint32_t id = 0;  ///< Counts up through the match, and wraps.
    Launch launch;
};
SORTIE_FIELDS(Projectile, tick, id, launch);

/// A projectile met an agent: the one ending that a client cannot work out for itself.
struct ProjectileHit {
    std::uint32_t projectile = 0;
    EntityId target;
    HitZone zone = HitZone::body;
};
SORTIE_FIELDS(ProjectileHit, projectile, target, zone);

}  // namespace sortie
