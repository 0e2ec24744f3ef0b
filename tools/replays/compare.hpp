#pragma once

#include <filesystem>
#include <optional>

#include "shared/core/json.hpp"
#include "shared/core/tick.hpp"

namespace sortie {

inline constexpr std::size_t max_dump_bytes = 256U << 20U;

/// Compares two replays or dumps, at `tick` or else where they first part. The result has "same",
/// and if that is false, "differences". Throws InputError.
Json compare_files(const std::filesystem::path& left, const std::filesystem::path& right,
                   std::optional<Tick> tick, std::size_t most);

}  // namespace sortie
