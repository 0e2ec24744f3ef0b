#pragma once

#include <charconv>
#include <limits>
#include <memory>
#include <optional>
#include <string_view>

namespace sortie {

/// Parses the whole text as one finite decimal number in that range, or else gives nothing.
template <class Number>
std::optional<Number> number_within(std::string_view text,
                                    Number least = std::numeric_limits<Number>::lowest(),
                                    Number most = std::numeric_limits<Number>::max()) {
    Number value{};
    const char* last = std::to_address(text.end());
    const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, value);
    return error == std::errc{} && end == last && value >= least && value <= most
               ? std::optional{value}
               : std::nullopt;
}

}  // namespace sortie
