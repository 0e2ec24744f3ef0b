#pragma once

#include <cstdint>

namespace sortie {

/// Rises with any change to behaviour, or to hashed or replicated fields. A replay verifies, and a
/// client joins, only under the version that it was made with.
inline constexpr std::uint32_t rules_version = 2;

}  // namespace sortie
