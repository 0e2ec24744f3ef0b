#include "sim.hpp"
#include "test.hpp"
