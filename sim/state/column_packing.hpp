#pragma once

#include <vector>

#include "shared/core/columns.hpp"

namespace sortie {

// Series of numbers that change little, in a form that compresses well. Names and types are left
// out, so that a file need state its layout only once.

/// For each column: its length, how often it was differenced, and then its values, as varints.
Bytes pack_columns(const std::vector<ColumnTable>& tables);

/// Fills the columns of `layout` anew. Throws InputError.
std::vector<ColumnTable> unpack_columns(std::vector<ColumnTable> layout, ByteView packed);

}  // namespace sortie
