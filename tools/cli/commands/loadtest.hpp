#pragma once

#include "tools/cli/command_line.hpp"
#include "tools/loadtest/load_test.hpp"

namespace sortie {

/// Runs the plan, with progress on a terminal, until its end or Ctrl-C.
LoadResult run_with_progress(LoadPlan plan);

}  // namespace sortie
