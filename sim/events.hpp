#pragma once

#include <vector>

#include "shared/rules/content.hpp"

namespace sortie {

/// A projectile met the level.
struct Impact {
    std::uint32_t projectile = 0;
    Vec3 position;
};

/// Asks for a fire on `host` or, with no host, at `position`.
struct Spark {
    EntityId host;
    Vec3 position;
    DefId<FireDef> def;  ///< For a fire with no host. A host burns in its own way.
    Identity igniter;
};

struct SpawnRequest {
    DefId<AgentDef> def;
    Team team = Team::enemies;
    Vec3 position;
    std::uint8_t seat = no_seat;
    EntityId encounter;
};

/// How mechanics meet: one system fills a list and a later one reads it. They are cleared when the
/// next step begins, so they are no part of the state.
struct Events {
    std::vector<Launch> shot;        ///< Fired, and not yet in the pool.
    std::vector<Projectile> launch;  ///< Taken into the pool.
    std::vector<ProjectileHit> hit;
    std::vector<Impact> impact;
    std::vector<std::uint32_t> expiry;
    std::vector<Spark> spark;
    std::vector<Ignition> ignition;
    std::vector<Damage> damage;
    std::vector<Death> death;
    std::vector<Wave> wave;
    std::vector<SpawnRequest> spawn_request;
    std::vector<Identity> spawn;
    std::vector<EntityId> removal;
    std::vector<std::uint8_t> bad_command;  ///< The seat of each that was clamped or dropped.
    std::vector<Outcome> ending;
};
SORTIE_FIELDS(Events, shot, launch, hit, impact, expiry, spark, ignition, damage, death, wave,
              spawn_request, spawn, removal, bad_command, ending);

}  // namespace sortie
