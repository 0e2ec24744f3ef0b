#pragma once

#include "sim/combat/burning.hpp"
#include "sim/stage.hpp"

namespace sortie {

/// How plain a player is to see.
struct Exposure {
    float lux = 0;  ///< Light is counted only as far as the stealth rules' `bright`.
    float share = 1;
};
SORTIE_FIELDS(Exposure, lux, share);

/// The tables of everything that can carry a light.
struct ExposureInputs {
    const Table<Identity>& agents;
    const Table<Body>& bodies;
    const Table<AimState>& sights;
    const Table<Arsenal>& arsenals;
    const Table<Fire>& fires;
};

/// Measures each player's exposure ten times a second.
void measure_exposure(Table<Exposure>& exposures, const ExposureInputs& inputs, const Stage& stage,
                      Tick now);

}  // namespace sortie
