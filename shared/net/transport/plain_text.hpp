#pragma once

#include "shared/core/error.hpp"
#include "shared/core/text.hpp"

namespace sortie {

/// Whether `text` is short enough, valid UTF-8 and free of control characters.
inline bool is_plain_text(std::string_view text, std::size_t most_bytes) {
    return text.size() <= most_bytes && printable(text) == text;
}

/// Neither of these quotes the text, which may be a secret.
inline void require_at_most(std::string_view what, std::string_view text, std::size_t most_bytes) {
    if (text.size() <= most_bytes) return;
    throw InputError{"the {} has {} bytes; use at most {}", what, text.size(), most_bytes};
}

inline void require_plain_text(std::string_view what, std::string_view text,
                               std::size_t most_bytes) {
    require_at_most(what, text, most_bytes);
    if (is_plain_text(text, most_bytes)) return;
    throw InputError{"the {} is not plain text; use UTF-8 with no control characters", what};
}

}  // namespace sortie
