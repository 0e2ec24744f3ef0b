#pragma once

#include <string_view>

#include "shared/core/error.hpp"
#include "shared/core/json.hpp"

namespace sortie {

/// This limits JSON from outside. Copying a value recurses, so a deep one would overflow the stack.
inline constexpr int max_json_depth = 64;

/// The parser's callback could tell too, but with one a list of objects takes quadratic time.
inline bool is_nested_too_deep(std::string_view text) {
    std::ptrdiff_t depth = 0;
    bool quoted = false;
    for (std::size_t at = 0; at < text.size() && depth <= max_json_depth; ++at) {
        const char letter = text[at];
        if (letter == '"') {
            quoted = !quoted;
        } else if (quoted) {
            at += letter == '\\' ? 1 : 0;
        } else if (letter == '[' || letter == '{') {
            ++depth;
        } else if (letter == ']' || letter == '}') {
            --depth;
        }
    }
    return depth > max_json_depth;
}

/// Throws InputError if it is not JSON, or is too deep.
inline Json parse_json(std::string_view text) {
    if (is_nested_too_deep(text))
        throw InputError{"it is nested more than {} deep", max_json_depth};
    try {
        return Json::parse(text);
    } catch (const Json::exception& error) {
        throw InputError{"{}", error.what()};
    }
}

/// Gives a JSON null where parse_json would throw.
inline Json parse_json_or_null(std::string_view text) {
    try {
        return parse_json(text);
    } catch (const InputError&) {
        return nullptr;
    }
}

/// Throws unless the object's "format_version" is that number.
inline void require_format(const Json& object, int version) {
    const Json& given = object.at("format_version");
    if (given != version)
        throw InputError{"its format_version is {:.20}, and this build reads the number {}",
                         one_line(given), version};
}

}  // namespace sortie
