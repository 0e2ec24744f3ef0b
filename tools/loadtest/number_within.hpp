#pragma once

#include <charconv>
#include <limits>
#include <optional>
#include <string_view>

namespace sortie {

/// Nothing unless all of the text is one plain decimal number in that range, and so finite.
template <class Number>
std::optional<Number> number_within(std::string_view text,
                                    Number least = std::numeric_limits<Number>::lowest(),
                                    Number most = std::numeric_limits<Number>::max()) {
    Number value{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc{} && end == text.end() && value >= least && value <= most
               ? std::optional{value}
               : std::nullopt;
}

}  // namespace sortie
