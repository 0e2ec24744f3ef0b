#pragma once

#include "shared/nav/nav_query.hpp"
#include "sim/agents/crowd.hpp"
#include "sim/stage.hpp"

namespace sortie {

// These are the parts of walking that only the server does.

/// Moves an NPC by its velocity, as far as the navmesh goes.
void walk_on_navmesh(Body& body, NavPoint& nav_point, const NavQuery& nav, float dt);

/// Takes out of the velocity whatever would carry the body into a nearby agent.
void yield_to_crowd(Body& body, const Identity& agent, const Crowd& crowd, const Content& content);

/// Whether the body has fallen well below the level, or gone far beyond it.
bool has_left_level(const Body& body, const Collision& level);

/// Places are chosen for the usual body. This gives the nearest in sight where a larger one fits,
/// or else the place itself.
Vec3 room_for(const BodyDef& def, Vec3 position, const NavQuery& nav, const Collision& level);

/// Puts an NPC on the navmesh, if that is right under its feet.
void land_on_navmesh(Body& body, NavPoint& nav_point, const NavQuery& nav);

}  // namespace sortie
