#pragma once

#include "shared/rules/ai/trees/tree_files.hpp"

namespace sortie {

struct Content;

// These limit a tree with its subtrees written out.
inline constexpr std::size_t max_tree_nodes = 1024;
inline constexpr std::size_t max_tree_depth = 64;

/// Throws an InputError that names the file and the line.
Tree compile_tree(const TreeDocument& document, const Content& content);

}  // namespace sortie
