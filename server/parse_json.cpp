#include "server/parse_json.hpp"

#include "shared/core/error.hpp"

namespace sortie {

namespace {

/// The parser's callback could tell too, but with one a list of objects takes quadratic time.
bool is_nested_too_deep(std::string_view text) {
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

}  // namespace

Json parse_json(std::string_view text) {
    if (is_nested_too_deep(text))
        throw InputError{"it is nested more than {} deep", max_json_depth};
    try {
        return Json::parse(text);
    } catch (const Json::exception& error) {
        throw InputError{"{}", error.what()};
    }
}

Json parse_json_or_null(std::string_view text) {
    try {
        return parse_json(text);
    } catch (const InputError&) {
        return nullptr;
    }
}

}  // namespace sortie
