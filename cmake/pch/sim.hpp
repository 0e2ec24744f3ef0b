#include "shared.hpp"
#include "sim/match.hpp"
