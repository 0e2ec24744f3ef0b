#include <gmock/gmock.h>

#include "shared.hpp"
