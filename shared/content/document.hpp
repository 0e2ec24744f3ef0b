#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "shared/content/faults.hpp"
#include "shared/core/bytes.hpp"

namespace sortie {

/// A TOML value with its key and source location. It keeps the parser's header out of templates.
struct Node {
    struct List {};
    struct Section {};
    struct Date {};

    std::string key;
    SourceLocation place;
    std::variant<Section, List, bool, std::int64_t, double, std::string, Date> value;
    std::vector<Node> children;  ///< A section's entries in key order, or a list's items.

    template <class Kind>
    bool is() const {
        return std::holds_alternative<Kind>(value);
    }
    /// Gives the value if it is an integer or a float.
    std::optional<double> number() const;
    const Node* find(std::string_view name) const;
};

/// A field that takes any TOML value, because what is right there depends on other keys.
struct Literal {
    std::optional<Node> node;
};

inline constexpr std::size_t max_document_bytes = 4U << 20U;
inline constexpr std::size_t max_document_depth = 32;

/// Advice for a Windows path in double quotes, where TOML takes each backslash to begin an escape.
inline constexpr std::string_view backslash_advice = "in a path write /, or use 'single quotes'";

/// Reads UTF-8 or UTF-16. A file that is not TOML gives a fault and an empty section.
Node parse_toml(const std::string& file, ByteView contents, Faults& faults);

}  // namespace sortie
