#include "shared/content/faults.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "shared/core/error.hpp"

namespace sortie {

void Faults::add(const SourceLocation& location, std::string_view message) {
    ++reports_;
    std::tuple fault{location.file, location.line, std::string{message}};
    // A fault in a definition is met again in each that extends it.
    if (listed_.contains(fault)) return;
    if (listed_.size() < most_listed) {
        listed_.insert(std::move(fault));
    } else {
        ++unlisted_;
    }
}

void Faults::add_lines(const SourceLocation& location, std::string_view prefix,
                       std::string_view lines) {
    for (std::size_t start = 0; start < lines.size();) {
        const std::size_t end = std::min(lines.find('\n', start), lines.size());
        add(location, fmt::format("{}{}", prefix, lines.substr(start, end - start)));
        start = end + 1;
    }
}

void Faults::raise_if_any() const {
    if (listed_.empty()) return;
    std::vector<std::string> lines;
    lines.reserve(listed_.size() + 1);
    for (const auto& [file, line, message] : listed_) {
        lines.push_back(line > 0 ? fmt::format("{}:{}: {}", file, line, message)
                                 : fmt::format("{}: {}", file, message));
    }
    if (unlisted_ > 0) lines.push_back(fmt::format("and {} more", unlisted_));
    throw InputError{lines};
}

}  // namespace sortie
