#pragma once

#include "sim/ai/navigation/routes.hpp"

// Nothing holds a player's body to the navmesh. These keep autoplay and load-test bots from harm.

namespace sortie {

/// Holds a move to the navmesh if it would lead near a ledge or a kill zone. `ahead` keeps the
/// polygon that the last move led to, which spares a search.
Vec3 keep_from_edges(Vec3 move, const Crosser& walker, std::span<const Zone> kill_zones,
                     const NavQuery& nav, PolyRef& ahead);

/// Does so for each agent on autoplay that is on no link or ladder, once nothing else will change
/// its move.
void mind_edges(Table<Intent>& intents, Table<Route>& routes, const NavQuery& nav,
                const NavigationInputs& inputs, const Stage& stage);

/// Gives the point of the navmesh at which to wait for a goal that is off it, as on a mover.
Vec3 goal_on_navmesh(Vec3 goal, const NavQuery& nav);

/// For one who finds itself on a mover, gives the ride that ends nearest to the goal, or zero.
LinkRef ride_towards(Vec3 goal, FixtureId mover, const NavQuery& nav);

}  // namespace sortie
