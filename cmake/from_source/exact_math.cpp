#include <exact_math.hpp>

#include "sim/libm.cpp"
