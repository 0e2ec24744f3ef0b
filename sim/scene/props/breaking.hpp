#pragma once

#include "sim/scene/props/props.hpp"

namespace sortie {

/// Asks for the removal of props that are due to break, with their blasts, and of those that have
/// left the level. They are then the ones with `breaks_at <= now`. Says whether there are any.
bool break_props(Table<Prop>& props, Events& events, const Stage& stage, Tick now);

}  // namespace sortie
