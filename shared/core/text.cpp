#include "shared/core/text.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <boost/locale/encoding_utf.hpp>
#include <fmt/format.h>

namespace sortie {
namespace {

/// Two letters that are swapped count as one slip.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    std::vector<std::size_t> above = row;
    for (std::size_t i = 0; i < a.size(); ++i) {
        const std::vector<std::size_t> two_above = std::exchange(above, row);
        row[0] = i + 1;
        for (std::size_t j = 0; j < b.size(); ++j) {
            row[j + 1] =
                std::min({above[j] + (a[i] == b[j] ? 0 : 1), row[j] + 1, above[j + 1] + 1});
            if (i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j])
                row[j + 1] = std::min(row[j + 1], two_above[j - 1] + 1);
        }
    }
    return row.back();
}

std::string decode_utf16(ByteView units, bool big_endian) {
    std::u16string text;
    for (std::size_t i = 0; i + 1 < units.size(); i += 2) {
        const unsigned high = units[big_endian ? i : i + 1];
        const unsigned low = units[big_endian ? i + 1 : i];
        text.push_back(static_cast<char16_t>(high << 8U | low));
    }
    return boost::locale::conv::utf_to_utf<char>(text);
}

}  // namespace

std::string to_hex(ByteView bytes) {
    return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::string to_hex(std::uint64_t hash) {
    return fmt::format("{:016x}", hash);
}

std::string printable(std::string_view text) {
    std::string result;
    for (auto at = text.begin(); at != text.end();) {
        const auto start = at;
        const auto point = boost::locale::utf::utf_traits<char>::decode(at, text.end());
        const bool control = point < 0x20 || (point >= 0x7f && point < 0xa0);
        if (control || !boost::locale::utf::is_valid_codepoint(point)) {
            result += fmt::format("\\x{:02x}", static_cast<std::uint8_t>(*start));
            at = start + 1;
        } else {
            result.append(start, at);
        }
    }
    return result;
}

bool is_utf8(std::string_view text) {
    // The conversion skips whatever is not valid.
    return boost::locale::conv::utf_to_utf<char>(text.begin(), text.end()).size() == text.size();
}

std::string decode_text(ByteView file) {
    const std::string_view text = as_text(file);
    if (text.starts_with("\xFF\xFE")) return decode_utf16(file.subspan(2), false);
    if (text.starts_with("\xFE\xFF")) return decode_utf16(file.subspan(2), true);
    return std::string{text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text};
}

std::string suggest(std::string_view word, std::span<const std::string_view> choices) {
    if (choices.empty()) return "there are none to choose from";
    constexpr std::size_t longest_compared = 64;
    const auto distance = [&](std::string_view choice) {
        return edit_distance(word.substr(0, longest_compared), choice.substr(0, longest_compared));
    };
    const std::string_view nearest = std::ranges::min(choices, {}, distance);
    if (distance(nearest) <= std::max<std::size_t>(2, nearest.size() / 3)) {
        return fmt::format("did you mean '{}'?", nearest);
    }
    constexpr std::size_t most_listed = 24;
    return fmt::format("use one of: {}{}",
                       fmt::join(choices.first(std::min(choices.size(), most_listed)), ", "),
                       choices.size() > most_listed ? ", ..." : "");
}

}  // namespace sortie
