#pragma once

#include "sim/ai/navigation/routes.hpp"

namespace sortie {

Crosser walker_of(EntityId id, const AgentDef& def, const NavigationInputs& inputs,
                  const Stage& stage);

/// Near the link at which its corridor ends, has a walker wait for it or begin it.
void take_link(Route& route, Intent& intent, const Link& link, const Crosser& crosser, Tick now);

/// Sees a link through, whatever the brain now wants. Gives false once the walker is off it.
bool keep_crossing(Route& route, Intent& intent, const Crosser& crosser, const NavQuery& nav,
                   Tick now);

}  // namespace sortie
