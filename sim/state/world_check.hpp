#pragma once

#include "shared/rules/ai/trees/tree.hpp"
#include "sim/stage.hpp"
#include "sim/world.hpp"

namespace sortie {

/// Tells whether a brain's memory has the shape of this tree.
bool fits_tree(const Brain& brain, const Tree& tree);

/// Throws InputError unless every number is in range and every definition in the pack.
void check_values(const World& world, const Content& content);

/// That, and throws unless every index and count suits the stage and the rest of the world. Such
/// a world is safe to step, though one that lacks a row makes the step throw std::out_of_range.
void check_world(const World& world, const Stage& stage);

}  // namespace sortie
