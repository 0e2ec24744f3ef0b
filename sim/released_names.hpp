#pragma once

// An installed SDK keeps the names of earlier releases. Sortie's own code cannot see them.
#if __has_include("released/sim_names.hpp")
#include "released/sim_names.hpp"
#endif
