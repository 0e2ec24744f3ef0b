#pragma once

#include "tools/loadtest/load_plan.hpp"
#include "tools/loadtest/load_result.hpp"

namespace sortie {

/// Plays real clients over UDP, on this thread. Throws InputError.
LoadResult run_load_test(const LoadPlan& plan);

}  // namespace sortie
