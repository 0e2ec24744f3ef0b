#pragma once

// An installed SDK keeps the names of earlier releases. Sortie's own code cannot see them.
#if __has_include("released/names.hpp")
#include "released/names.hpp"
#endif
