#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <tuple>

#include "shared/core/released_names.hpp"

namespace sortie {

/// The file and line at which something was written.
struct SourceLocation {
    std::string file;
    std::uint32_t line = 0;
};

/// Collects what is wrong with some files, so that all of it can be reported at once.
class Faults {
public:
    static constexpr std::size_t most_listed = 100;

    void add(const SourceLocation& location, std::string_view message);
    /// Adds one fault for each line of an InputError's message.
    void add_lines(const SourceLocation& location, std::string_view prefix, std::string_view lines);
    /// Gives how many faults were added. A repeat counts, though it is listed once.
    std::size_t count() const { return reports_; }

    /// Throws an InputError with one line, "file:line: message", for each fault, by file and
    /// then by line.
    void raise_if_any() const;

private:
    std::set<std::tuple<std::string, std::uint32_t, std::string>> listed_;  // File, line, message.
    std::size_t unlisted_ = 0;
    std::size_t reports_ = 0;
};

}  // namespace sortie
