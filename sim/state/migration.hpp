#pragma once

#include "sim/world.hpp"

namespace sortie {

/// Brings a world that was saved under an earlier rules version up to the present one, a version at
/// a time. It is safe on a world that has not been checked, and the result still needs check_world.
void migrate_world(World& world, std::uint32_t saved_version, const Content& content);

}  // namespace sortie
