#pragma once

#include <vector>

#include "shared/rules/abilities/ability_def.hpp"
#include "shared/rules/adaptation/adaptation_defs.hpp"
#include "shared/rules/blasts/blast.hpp"
#include "shared/rules/content.hpp"
#include "shared/rules/cue.hpp"
#include "shared/rules/patterns/script_run.hpp"
#include "shared/rules/patterns/volley.hpp"
#include "shared/rules/plot/briefing.hpp"
#include "shared/rules/projectiles/course.hpp"
#include "shared/rules/weapons/shot.hpp"
#include "sim/inventory/loose.hpp"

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

/// Asks for a timed status.
struct Infliction {
    EntityId target;
    StatusBit status = 0;
    Ticks duration = 0;
};

struct Noise {
    Vec3 position;
    float radius = 0;
    Team alerts = Team::world;  ///< A shout or a death alerts that team to the accused.
    EntityId accused;
};

/// An agent carried out its order, or found that it cannot.
struct OrderResult {
    EntityId agent;
    bool succeeded = false;
};

struct Use {
    EntityId object;
    Identity user;
};

struct SpawnRequest {
    DefId<AgentDef> def;
    Team team = Team::enemies;
    Vec3 position;
    std::uint8_t seat = no_seat;
    EntityId encounter;
    EntityId master;  ///< Who summoned it.
};

/// The tick ends with a level built anew.
struct SceneChange {
    MaybeId<LevelDef> level;
    bool restart = false;  ///< From the checkpoint. Otherwise the players move on.
};

/// How mechanics meet: one system fills a list and a later one reads it. They are cleared when the
/// next step begins, so they are no part of the state.
struct Events {
    std::vector<Shot> shot;          ///< Fired, and not yet in the pool.
    std::vector<Projectile> launch;  ///< Taken into the pool.
    std::vector<Shot> rebound;       ///< Reflected, to fly from the next tick.

    // What a client needs in order to fly those launches itself.
    std::vector<Projectile> lone_launch;
    std::vector<Volley> volley;
    std::vector<Whereabouts> whereabouts;
    std::vector<Retarget> retarget;
    std::vector<ScriptStart> script_start;
    std::vector<ScriptNews> script_news;

    std::vector<ProjectileHit> hit;
    std::vector<Impact> impact;
    std::vector<std::uint32_t> expiry;
    std::vector<Vec3> landing;  ///< Of a prop.
    std::vector<Noise> noise;
    std::vector<Tell> tell;
    std::vector<OrderResult> order_result;
    std::vector<Spark> spark;
    std::vector<Ignition> ignition;
    std::vector<Blast> blast;
    std::vector<Damage> damage;
    std::vector<Wound> wound;
    std::vector<EntityId> interruption;  ///< Agents whose attacks were broken off.
    std::vector<Infliction> infliction;
    std::vector<Death> death;
    std::vector<EntityId> revival;  ///< Those who got a teammate up.
    std::vector<Pickup> drop;
    std::vector<Use> use;
    std::vector<Wave> wave;
    std::vector<Point> clearance;  ///< Where each encounter that was cleared is.
    std::vector<CombatChange> combat;
    std::vector<DefId<LevelScriptDef>> level_script;
    std::vector<Narration> narration;
    std::vector<Hint> hint;
    std::vector<Vec3> checkpoint;
    std::vector<SceneChange> scene_change;
    std::vector<SpawnRequest> spawn_request;
    std::vector<Identity> spawn;
    std::vector<EntityId> removal;
    std::vector<std::uint8_t> bad_command;  ///< The seat of each that was clamped or dropped.
    std::vector<Outcome> ending;
    std::vector<Cue> cue;

    /// Gives the status for its own duration.
    void inflict(EntityId target, DefId<StatusDef> status, const Catalogue<StatusDef>& statuses) {
        infliction.push_back({target, bit_of(status, statuses), statuses[status].duration.ticks});
    }
    void shout(const Identity& agent, Vec3 position, float radius, EntityId accused) {
        noise.push_back({position, radius, agent.team, accused});
        mark(CueKind::alerted, agent.entity, position, accused);
    }

    void mark(CueKind kind, EntityId subject, Vec3 position, EntityId object = {}) {
        cue.push_back({kind, subject, object, Point::of(position)});
    }
};
SORTIE_FIELDS(Events, shot, launch, rebound, lone_launch, volley, whereabouts, retarget,
              script_start, script_news, hit, impact, expiry, landing, noise, tell, order_result,
              spark, ignition, blast, damage, wound, interruption, infliction, death, revival, drop,
              use, wave, clearance, combat, level_script, narration, hint, checkpoint, scene_change,
              spawn_request, spawn, removal, bad_command, ending, cue);

}  // namespace sortie
