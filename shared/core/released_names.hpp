#pragma once

// An installed SDK keeps the names of earlier releases. Sortie's own code cannot see them.
#if __has_include("released/shared_names.hpp")
#include "released/shared_names.hpp"
#endif
