#pragma once

#include "sim/ai/navigation/routes.hpp"

namespace sortie {

/// Near the ladder at which its corridor ends, gives a walker the intent that mounts it.
void take_ladder(Route& route, Intent& intent, const Body& body, const AgentDef& def,
                 const NavLink& link, const Stage& stage, Tick now);

/// Sees a climb through, whatever the brain now wants: no one fights from half way up.
void keep_climbing(Route& route, Intent& intent, const Body& body, const Traversal& traversal,
                   const Stage& stage, Tick now);

}  // namespace sortie
