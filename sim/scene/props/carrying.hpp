#pragma once

#include "sim/scene/props/props.hpp"

namespace sortie {

/// Sends each carried prop towards the place in front of its carrier. It gets there as a rigid
/// body, so it cannot be held inside a wall. One whose carrier is gone is dropped.
void carry_props(Table<Prop>& props, const Table<Identity>& agents, const Table<Body>& bodies,
                 const Table<Intent>& intents, const Stage& stage);

}  // namespace sortie
