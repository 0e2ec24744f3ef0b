#include "shared/core/json.hpp"
#include "sim.hpp"
