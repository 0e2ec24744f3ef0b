#pragma once

#include "shared/core/columns.hpp"

namespace sortie {

/// As a State of schemas/state.fbs.
Bytes encode_columns(const std::vector<ColumnTable>& tables);

/// Throws InputError.
std::vector<ColumnTable> decode_columns(const Bytes& bytes);

}  // namespace sortie
