#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "shared/core/json.hpp"

namespace sortie {

/// The `sortie` programs of earlier releases that an operator has kept, to verify their replays.
class KeptVerifiers {
public:
    static constexpr std::size_t most_programs = 256;

    /// Asks each program whose name begins with "sortie", in the folder or one below it, for its
    /// rules version. Throws InputError if the folder cannot be read.
    explicit KeptVerifiers(const std::filesystem::path& folder);

    /// The JSON that it prints for `replay verify`, with its path as "verifier". Nothing if none
    /// has those rules. Throws InputError if it gives no verdict in time.
    std::optional<Json> verify(std::uint32_t rules, const std::vector<std::string>& arguments,
                               double seconds) const;

private:
    std::map<std::uint32_t, std::filesystem::path> programs_;
};

}  // namespace sortie
