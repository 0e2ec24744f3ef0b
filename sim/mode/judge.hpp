#pragma once

#include "sim/events.hpp"
#include "sim/mode/encounters.hpp"
#include "sim/mode/run.hpp"
#include "sim/mode/score.hpp"
#include "sim/mode/seats.hpp"
#include "sim/stage.hpp"

namespace sortie {

/// Decides the run, unless it is decided already.
void conclude(Score& score, Events& events, Outcome outcome);

/// Restarts a wiped team, or ends its run. Where no level script ends the level, clearing the
/// last encounter wins. Where there is none at all, each that is cleared is a checkpoint.
void judge_run(Run& run, Score& score, Events& events, const Seats& seats,
               const Table<Encounter>& encounters, const Stage& stage);

/// Gives how many times its usual size an encounter is, if it starts now.
float encounter_size(const Run& run, const Seats& seats, const Content& content);

}  // namespace sortie
