#pragma once

#include "shared/core/columns.hpp"
#include "shared/core/diff.hpp"
#include "sim/world.hpp"

namespace sortie {

std::vector<ColumnTable> world_columns(const World& world);

Bytes save_world(const World& world);

/// Throws InputError. Each value is checked by itself, but not against the others or a stage, so
/// a world from a stranger is fit to compare and print, and to step only after check_world.
World load_world(const Bytes& bytes);

/// The first `most` fields that differ.
std::vector<Difference> diff_worlds(const World& left, const World& right, std::size_t most);

}  // namespace sortie
