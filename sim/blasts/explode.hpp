#pragma once

#include "sim/fire/burning.hpp"
#include "sim/props/props.hpp"

namespace sortie {

/// Turns this tick's blasts into damage.
inline void explode(Events&, const Crowd&, const Table<Prop>&, const PropCache&,
                    const Table<Scenery>&, const Stage&) {}

}  // namespace sortie
