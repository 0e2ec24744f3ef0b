#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "shared/core/bytes.hpp"

namespace sortie {

/// Where something was written.
struct Place {
    std::string file;
    std::uint32_t line = 0;
};

/// Collects what is wrong with some files, so that all of it can be reported at once.
class Faults {
public:
    static constexpr std::size_t most_listed = 100;

    void add(const Place& place, std::string_view message);
    /// One fault for each line of an InputError's message.
    void add_lines(const Place& place, std::string_view prefix, std::string_view lines);
    /// How often one was added. A repeat counts, though it is listed once.
    std::size_t count() const { return reports_; }

    /// Throws an InputError with one line, "file:line: message", for each fault.
    void raise_if_any() const;

private:
    std::vector<std::string> lines_;
    std::size_t count_ = 0;
    std::size_t reports_ = 0;
};

/// A TOML value that knows its key and place. It keeps the parser's heavy header out of templates.
struct Node {
    struct List {};
    struct Section {};
    struct Date {};

    std::string key;
    Place place;
    std::variant<Section, List, bool, std::int64_t, double, std::string, Date> value;
    std::vector<Node> children;  ///< A section's entries in key order, or a list's items.

    template <class Kind>
    bool is() const {
        return std::holds_alternative<Kind>(value);
    }
    /// An integer or a float.
    std::optional<double> number() const;
    const Node* find(std::string_view name) const;
};

inline constexpr std::size_t max_document_bytes = 4U << 20U;
inline constexpr std::size_t max_document_depth = 32;

/// Reads UTF-8 or UTF-16. A file that is not TOML gives a fault and an empty section.
Node parse_toml(const std::string& file, ByteView contents, Faults& faults);

}  // namespace sortie
