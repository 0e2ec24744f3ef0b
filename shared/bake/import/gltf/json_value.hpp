#pragma once

#include <memory>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "shared/content/document.hpp"

namespace sortie::gltf {

/// A location in a JSON document, which may hold nothing. Asking it for what it does not hold
/// throws an InputError that names its path, as in "accessors[3].count must be a whole number".
class JsonValue {
public:
    static constexpr std::size_t max_values = 8'000'000;

    /// Throws InputError.
    static JsonValue parse(std::string_view text);

    explicit operator bool() const { return value_ != nullptr; }
    const std::string& path() const { return path_; }

    JsonValue operator[](std::string_view key) const;
    /// The list is empty unless this is an object.
    std::vector<std::string> keys() const;

    /// An absent list has a size of zero.
    std::size_t size() const;
    JsonValue item(std::size_t index) const;
    /// Reads this value as an index into `list`.
    std::size_t index_in(const JsonValue& list) const;
    /// The item of this list that `index` names.
    JsonValue named_by(const JsonValue& index) const { return item(index.index_in(*this)); }

    /// The number is at most 2^32, so that sums and small multiples cannot overflow.
    std::size_t whole() const;
    std::size_t whole_or(std::size_t absent) const { return value_ ? whole() : absent; }
    double number_or(double absent) const;
    /// The list must have as many numbers as `absent` does.
    std::vector<double> numbers_or(std::vector<double> absent) const;
    /// Absent text is empty.
    std::string_view text() const;
    bool is_true() const;

    /// Converts it for the content reader. Only scalars and short lists of them keep their values.
    Node to_node(const std::string& key, const SourceLocation& location) const;

    [[noreturn]] void refuse(std::string_view fault) const;

private:
    JsonValue(std::shared_ptr<const nlohmann::json> value, std::string path)
        : value_(std::move(value)), path_(std::move(path)) {}

    std::shared_ptr<const nlohmann::json> value_;  ///< Keeps the whole document alive.
    std::string path_;
};

}  // namespace sortie::gltf
