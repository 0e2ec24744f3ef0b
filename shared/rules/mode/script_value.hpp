#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/content/document.hpp"
#include "shared/core/bytes.hpp"
#include "shared/core/entity.hpp"
#include "shared/core/vec3.hpp"

// The values that a pack declares: its variables, its messages' fields and its markers' keys.

namespace sortie {

SORTIE_ENUM(DatumType, bool_, integer, number, text, entity, position);

inline constexpr std::size_t max_text_bytes = 1024;
inline constexpr std::size_t max_value_items = 256;
/// No coordinate of a position is further from zero.
inline constexpr float max_script_coordinate = 100'000;

/// One value of any type. The fields that its type does not use stay at their defaults.
struct Datum {
    std::int64_t integer = 0;  ///< A bool is 0 or 1 here.
    double number = 0;         ///< This is always finite.
    EntityId entity;
    Vec3 position;
    Bytes text;  ///< This is always UTF-8.

    friend bool operator==(const Datum&, const Datum&) = default;
};
SORTIE_FIELDS(Datum, integer, number, entity, position, text);

/// A list's items, or else exactly one datum.
using ScriptValue = std::vector<Datum>;

struct ValueType {
    DatumType type = DatumType::integer;
    std::size_t list = 0;  ///< A list has at most this many items. It is zero for a single value.

    /// Gives zero, false, empty text or an empty list.
    ScriptValue zero() const { return ScriptValue(list == 0 ? 1 : 0); }
    /// Tells whether a value from outside is of this type and within every limit.
    bool admits(const ScriptValue& value) const;
    /// Names the type for an error, as in "a list of at most 3 items, each an integer".
    std::string describe() const;
};

/// Gives nothing if the TOML value is not of the type.
std::optional<ScriptValue> value_from_toml(const Node& node, ValueType type);

/// Reads what a user typed, where commas part a list's items and a position is x;y;z.
std::optional<ScriptValue> value_from_text(std::string_view text, ValueType type);

/// Writes a value on one line, for a person to read.
std::string to_text(const ScriptValue& value, ValueType type);

/// Appends a value that the type admits. docs/protocol.md has the format.
void encode_value(Bytes& out, const ScriptValue& value, ValueType type);

/// Takes a value off the front of `in`. Gives nothing unless the type admits it.
std::optional<ScriptValue> decode_value(ByteView& in, ValueType type);

}  // namespace sortie
