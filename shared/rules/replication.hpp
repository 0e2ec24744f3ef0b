#pragma once

// The replication list: all that clients are told. The coders walk these structs, so a mechanic
// reaches clients by adding a field here and filling it in sim/replication.cpp.

#include <vector>

#include "shared/core/table.hpp"
#include "shared/rules/agents/agent_view.hpp"
#include "shared/rules/content.hpp"

namespace sortie {

/// State that snapshots carry. Every row has a `position`, by which it is ranked for each client.
struct View {
    Table<AgentView> agents;
    Table<FireView> fires;
    Table<EncounterView> encounters;
    Table<SceneryView> scenery;
};
SORTIE_FIELDS(View, agents, fires, encounters, scenery);

/// A client's own agent at full precision: all that prediction starts from.
struct OwnState {
    Identity identity;  ///< Its entity is null while the player has no agent.
    Body body;
    Arsenal arsenal;
    float health = 0;
};
SORTIE_FIELDS(OwnState, identity, body, arsenal, health);

template <class Event>
struct Timed {
    Tick tick = 0;
    Event event;

    BOOST_DESCRIBE_CLASS(Timed, (), (tick, event), (), ())
};

/// Events that reach each client once, and in order.
struct Notices {
    std::vector<Projectile> launches;
    std::vector<Timed<ProjectileHit>> hits;
    std::vector<Timed<Death>> deaths;
    std::vector<Timed<Ignition>> ignitions;
    std::vector<Timed<Wave>> waves;
    std::vector<Timed<Outcome>> endings;
};
SORTIE_FIELDS(Notices, launches, hits, deaths, ignitions, waves, endings);

}  // namespace sortie
