#pragma once

#include "sim/combat/projectiles/flights.hpp"
#include "sim/scene/interaction.hpp"

namespace sortie {

/// Throws what is held on a press. Empty hands catch while held out.
void throw_and_catch(Table<Hands>& hands, Table<Prop>& props, ProjectilePool& pool,
                     Flights& flights, Events& events, const InteractionInputs& inputs,
                     const Stage& stage, Tick now);

}  // namespace sortie
