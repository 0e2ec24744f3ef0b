#pragma once

#include "sim/combat/burning.hpp"
#include "sim/scene/fixtures.hpp"
#include "sim/scene/props/props.hpp"

namespace sortie {

/// Turns this tick's blasts into damage and sparks, for whatever they reach with no wall between.
void explode(AreaHarm& harm, Events& events, const Crowd& crowd, const Table<Prop>& props,
             const PropCache& prop_cache, const Table<Scenery>& scenery, const Table<Wall>& walls,
             const Stage& stage);

}  // namespace sortie
