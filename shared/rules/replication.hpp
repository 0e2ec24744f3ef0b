#pragma once

// The replication list: all that clients are told. The coders walk these structs, so a mechanic
// reaches clients by adding a field here and filling it in sim/replication.cpp.

#include "shared/core/table.hpp"
#include "shared/rules/agent_def.hpp"
#include "shared/rules/agent_view.hpp"
#include "shared/rules/agents/climbing/traversal.hpp"
#include "shared/rules/agents/knockback.hpp"
#include "shared/rules/agents/riding.hpp"
#include "shared/rules/combat/caster.hpp"
#include "shared/rules/combat/weapons/handling.hpp"
#include "shared/rules/content.hpp"
#include "shared/rules/mode/match_status.hpp"
#include "shared/rules/reliable_events.hpp"
#include "shared/rules/scene/fixture_views.hpp"
#include "shared/rules/scene/prop.hpp"

namespace sortie {

/// State that snapshots carry. Every row has a `position`, by which it is ranked for each client.
struct View {
    Table<AgentView> agents;
    Table<FireView> fires;
    Table<EncounterView> encounters;
    Table<SceneryView> scenery;
    Table<PropView> props;
    Table<PickupView> pickups;
    Table<UsableView> usables;
    Table<AreaView> areas;
    Table<StatusView> statuses;
    Table<MoverView> movers;
    Table<WallView> walls;
};
SORTIE_FIELDS(View, agents, fires, encounters, scenery, props, pickups, usables, areas, statuses,
              movers, walls);

/// A client's own agent at full precision: all that prediction starts from.
struct OwnState {
    Identity identity;  ///< Its entity is null while the player has no agent.
    Body body;
    PendingKnockback shove;
    Agility agility;
    Traversal traversal;
    AimState sights;
    Guard guard;
    Swing swing;
    Arsenal arsenal;
    Condition condition;
    // These are told, and never predicted.
    float health = 0;
    std::uint8_t pace_percent = 100;  ///< Of the server's ticks. A spectator is told it too.
    MatchStatus briefing;             ///< And this.
    float shield = 0;

    // These are predicted, as the first ones are.
    Caster caster;
    TimedStatuses statuses;
    Handling handling;
    Ride ride;
};
SORTIE_FIELDS(OwnState, identity, body, shove, agility, traversal, sights, guard, swing, arsenal,
              condition, health, pace_percent, briefing, shield, caster, statuses, handling, ride);

}  // namespace sortie
