#include "shared.hpp"
#include "shared/core/json.hpp"
#include "sim/match.hpp"
