#pragma once

#include <vector>

#include "shared/rules/combat/ability_def.hpp"
#include "shared/rules/combat/blast.hpp"
#include "shared/rules/combat/patterns/bulletml_run.hpp"
#include "shared/rules/combat/patterns/volley.hpp"
#include "shared/rules/combat/projectiles/homing_state.hpp"
#include "shared/rules/combat/weapons/shot.hpp"
#include "shared/rules/content.hpp"
#include "shared/rules/cue.hpp"
#include "shared/rules/mode/adaptation_defs.hpp"
#include "shared/rules/mode/game_message.hpp"
#include "shared/rules/mode/match_status.hpp"
#include "sim/agents/dropped_body.hpp"
#include "sim/event_list.hpp"
#include "sim/released_names.hpp"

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
    DefId<FireDef> def;  ///< Only a fire with no host uses this, since a host has its own.
    Identity igniter;
};

/// Asks for a timed status.
struct StatusRequest {
    EntityId target;
    StatusBit status = 0;
    Ticks duration = 0;
    Identity source;
};

struct Noise {
    Vec3 position;
    float radius = 0;
    Faction alerts;  ///< A shout or a death alerts that faction's allies to the accused.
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
    EntityId master;  ///< The agent that summoned it, if any did.
    Faction faction;  ///< Zero takes its master's, or else its definition's, or else its team's.
    Ticks life = 0;   ///< A summoned agent goes after this long, unless it is zero.
};

/// The tick ends with a level built anew.
struct SceneChange {
    MaybeId<LevelDef> level;
    bool restart = false;  ///< True goes back to the checkpoint, and false on to `level`.
};

/// Asks for an area.
struct AreaRequest {
    Identity owner;
    Vec3 position;
    DefId<AreaDef> def;
};

/// An ability took effect.
struct Cast {
    Identity user;
    DefId<AbilityDef> ability;
};

/// A projectile met something, or its life ran out. Only a pack with scripts has these.
struct FlightEnd {
    Identity owner;
    DefId<ProjectileDef> def;
    Vec3 position;
    EntityId target;  ///< This is null unless it met an agent or a prop.
    bool expired = false;
};

/// An agent took a pickup.
struct Collection {
    EntityId agent;
    EntityId pickup;
    MaybeId<WeaponDef> weapon;
    MaybeId<ItemDef> item;
};

/// A script's handler was abandoned.
struct ScriptError {
    std::string handler;    ///< This says where it was registered, and for what.
    std::string message;    ///< This begins with the file and the line.
    std::string traceback;  ///< Its lines are printable, and each begins with a newline.
};

/// Mechanics meet through events: systems fill a list, and later ones read it. The lists are
/// cleared when the next step begins, so they are no part of the state.
struct Events {
    EventList<Shot> shot;          ///< These were fired, and are not yet in the pool.
    EventList<Projectile> launch;  ///< These were taken into the pool.
    EventList<Shot> rebound;       ///< These were reflected, and fly from the next tick.

    // A client needs these in order to fly the launches itself.
    EventList<Projectile> lone_launch;
    EventList<Volley> volley;
    EventList<HomingTarget> whereabouts;
    EventList<Retarget> retarget;
    EventList<BulletmlStart> script_start;
    EventList<BulletmlUpdate> script_news;

    EventList<ProjectileHit> hit;
    EventList<Impact> impact;
    EventList<std::uint32_t> expiry;
    EventList<Vec3> landing;  ///< A prop landed at each of these positions.
    EventList<Noise> noise;
    EventList<Tell> tell;
    EventList<OrderResult> order_result;
    EventList<Spark> spark;
    EventList<Ignition> ignition;
    EventList<Blast> blast;
    EventList<Damage> damage;
    EventList<Wound> wound;
    EventList<EntityId> interruption;  ///< These agents' attacks were broken off.
    EventList<StatusRequest> infliction;
    EventList<Death> death;
    EventList<EntityId> revival;  ///< Each of these agents revived a teammate.
    EventList<Pickup> drop;
    EventList<Use> use;
    EventList<Wave> wave;
    EventList<Point> clearance;  ///< An encounter was cleared at each of these positions.
    EventList<CombatChange> combat;
    EventList<DefId<LevelScriptDef>> level_script;
    EventList<Narration> narration;
    EventList<Hint> hint;
    EventList<Vec3> checkpoint;
    EventList<SceneChange> scene_change;
    EventList<SpawnRequest> spawn_request;
    EventList<Identity> spawn;
    EventList<EntityId> removal;
    EventList<std::uint8_t> bad_command;  ///< These seats' commands were clamped or dropped.
    EventList<Outcome> ending;
    EventList<Cue> cue;

    EventList<FlightEnd> flight_end;
    EventList<Collection> collection;
    EventList<GameMessage> client_message;
    EventList<GameMessage> server_message;
    EventList<std::string> timer;  ///< The timers with these names ran out.
    EventList<std::string> script_print;
    EventList<ScriptError> script_error;

    EventList<Cast> cast;
    EventList<AreaRequest> area;
    EventList<Healing> healing;

    void clear();
    /// Ends a tick. Throws std::logic_error if an event came after a system had read its list.
    void close();

    /// Gives the status for its own duration.
    void inflict(EntityId target, DefId<StatusDef> status, const Catalogue<StatusDef>& statuses,
                 const Identity& source) {
        infliction.push_back(
            {target, bit_of(status, statuses), statuses[status].duration.ticks, source});
    }
    void shout(const Identity& agent, Vec3 position, float radius, EntityId accused) {
        noise.push_back({position, radius, faction_of(agent), accused});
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
              spawn_request, spawn, removal, bad_command, ending, cue, flight_end, collection,
              client_message, server_message, timer, script_print, script_error, cast, area,
              healing);

}  // namespace sortie
