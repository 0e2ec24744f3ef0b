#pragma once

#include "shared/nav/nav_query.hpp"
#include "sim/agents/crowd.hpp"
#include "sim/agents/history.hpp"
#include "sim/events.hpp"
#include "sim/stage.hpp"

namespace sortie {

/// Everyone is steered by one rule. Players then slide through the level's triangles; NPCs walk on
/// the navmesh, which is far cheaper, and slide only while they are off it.
void move_agents(Table<Body>& bodies, Table<NavPoint>& footings, Events& events,
                 const Table<Identity>& agents, const Table<Intent>& intents, const Crowd& crowd,
                 const History& history, const NavQuery& nav, const Stage& stage);

/// Puts an NPC on the navmesh, if that is right under its feet.
void land_on_navmesh(Body& body, NavPoint& footing, const NavQuery& nav);

}  // namespace sortie
