#pragma once

#include <string>
#include <string_view>

#include <fmt/core.h>

#include "shared/core/text.hpp"

namespace sortie {

/// Escapes text from anywhere for an element or a quoted attribute.
inline std::string as_html(std::string_view text) {
    std::string html;
    for (const char letter : printable(text)) {
        html += std::string_view{"<>&\"'"}.find(letter) == std::string_view::npos
                    ? std::string{letter}
                    : fmt::format("&#{};", static_cast<unsigned char>(letter) + 0);
    }
    return html;
}

}  // namespace sortie
