#pragma once

#include <string_view>

namespace sortie {

/// The form in which hashes and public keys are given.
inline bool is_64_hex_digits(std::string_view text) {
    return text.size() == 64 &&
           text.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

}  // namespace sortie
