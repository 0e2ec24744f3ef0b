#pragma once

#include <string>
#include <string_view>

namespace sortie {

/// Text as one cell. A spreadsheet would run one that begins as a formula does, so that is marked
/// as text with an apostrophe.
inline std::string csv_cell(std::string_view text) {
    std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
    return cell.find_first_of("\",\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

}  // namespace sortie
