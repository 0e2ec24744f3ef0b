#include "shared/rules/mode/script_value.hpp"

#include <algorithm>

#include <boost/algorithm/string/split.hpp>
#include <fmt/format.h>

#include "shared/core/number_within.hpp"
#include "shared/core/text.hpp"

namespace sortie {

namespace {

bool is_within_limits(const Datum& datum, DatumType type) {
    const auto is_near = [](float coordinate) {
        return std::abs(coordinate) <= max_script_coordinate;
    };
    switch (type) {
        case DatumType::bool_: return datum.integer == 0 || datum.integer == 1;
        case DatumType::number: return std::isfinite(datum.number);
        case DatumType::text:
            return datum.text.size() <= max_text_bytes && is_utf8(as_text(datum.text));
        case DatumType::position:
            return is_near(datum.position.x) && is_near(datum.position.y) &&
                   is_near(datum.position.z);
        default: return true;
    }
}

std::optional<Datum> datum_from_toml(const Node& node, DatumType type) {
    if (type == DatumType::bool_ && node.is<bool>())
        return Datum{std::get<bool>(node.value) ? 1 : 0};
    if (type == DatumType::integer && node.is<std::int64_t>())
        return Datum{std::get<std::int64_t>(node.value)};
    if (const auto number = node.number(); type == DatumType::number && number)
        return Datum{.number = *number};
    if (type == DatumType::text && node.is<std::string>())
        return Datum{.text = to_bytes(as_bytes(std::get<std::string>(node.value)))};
    if (type != DatumType::position || !node.is<Node::List>() || node.children.size() != 3)
        return std::nullopt;
    const auto coordinate = [&](std::size_t axis) {
        constexpr double too_far = 2.0 * max_script_coordinate;
        return static_cast<float>(
            std::clamp(node.children[axis].number().value_or(too_far), -too_far, too_far));
    };
    return Datum{.position = {coordinate(0), coordinate(1), coordinate(2)}};
}

template <class Number>
bool parse_into(std::string_view text, Number& number) {
    const std::optional<Number> parsed = number_within<Number>(text);
    if (parsed) number = *parsed;
    return parsed.has_value();
}

std::vector<std::string> split_at(std::string_view text, char separator) {
    std::vector<std::string> parts;
    if (!text.empty()) boost::split(parts, text, [&](char letter) { return letter == separator; });
    return parts;
}

bool parse_datum(std::string_view text, DatumType type, Datum& datum) {
    switch (type) {
        case DatumType::bool_:
            datum.integer = text == "true" ? 1 : 0;
            return text == "true" || text == "false";
        case DatumType::integer: return parse_into(text, datum.integer);
        case DatumType::number: return parse_into(text, datum.number);
        case DatumType::text: datum.text = to_bytes(as_bytes(text)); return true;
        case DatumType::entity: return false;
        case DatumType::position: break;
    }
    const std::vector<std::string> axes = split_at(text, ';');
    return axes.size() == 3 && parse_into(axes[0], datum.position.x) &&
           parse_into(axes[1], datum.position.y) && parse_into(axes[2], datum.position.z);
}

std::string datum_to_text(const Datum& datum, DatumType type) {
    switch (type) {
        case DatumType::bool_: return datum.integer != 0 ? "true" : "false";
        case DatumType::integer: return fmt::to_string(datum.integer);
        case DatumType::number: return fmt::to_string(datum.number);
        case DatumType::text: return printable(as_text(datum.text));
        case DatumType::entity: return fmt::to_string(datum.entity.raw);
        case DatumType::position: break;
    }
    return fmt::format("{};{};{}", datum.position.x, datum.position.y, datum.position.z);
}

/// Calls `code(field)` on the field that holds a datum of any type but text.
template <class Held, class Code>
void code_fixed_field(Held& datum, DatumType type, const Code& code) {
    if (type == DatumType::number) {
        code(datum.number);
    } else if (type == DatumType::entity) {
        code(datum.entity);
    } else if (type == DatumType::position) {
        code(datum.position);
    } else {
        code(datum.integer);
    }
}

}  // namespace

bool ValueType::admits(const ScriptValue& value) const {
    return (list == 0 ? value.size() == 1 : value.size() <= list) &&
           std::ranges::all_of(value,
                               [&](const Datum& datum) { return is_within_limits(datum, type); });
}

std::string ValueType::describe() const {
    constexpr std::array singular{"true or false",   "an integer",
                                  "a finite number", "UTF-8 text of at most 1024 bytes",
                                  "an entity",       "a position"};
    const std::string_view one = singular.at(to_number(type));
    return list == 0 ? std::string{one}
                     : fmt::format("a list of at most {} items, each {}", list, one);
}

std::optional<ScriptValue> value_from_toml(const Node& node, ValueType type) {
    if (type.list > 0 && !node.is<Node::List>()) return std::nullopt;
    ScriptValue value;
    for (const Node& item : type.list > 0 ? std::span{node.children} : std::span{&node, 1}) {
        std::optional<Datum> datum = datum_from_toml(item, type.type);
        if (!datum) return std::nullopt;
        value.push_back(*std::move(datum));
    }
    return type.admits(value) ? std::optional{value} : std::nullopt;
}

std::optional<ScriptValue> value_from_text(std::string_view text, ValueType type) {
    ScriptValue value;
    for (const std::string& item :
         type.list > 0 ? split_at(text, ',') : std::vector{std::string{text}}) {
        if (!parse_datum(item, type.type, value.emplace_back())) return std::nullopt;
    }
    return type.admits(value) ? std::optional{value} : std::nullopt;
}

std::string to_text(const ScriptValue& value, ValueType type) {
    std::string text;
    for (const Datum& datum : value) {
        if (&datum != value.data()) text += ',';
        text += datum_to_text(datum, type.type);
    }
    return text;
}

void encode_value(Bytes& out, const ScriptValue& value, ValueType type) {
    const auto append = [&](const auto& field) {
        const auto* first = reinterpret_cast<const std::uint8_t*>(&field);
        std::copy_n(first, sizeof field, std::back_inserter(out));
    };
    if (type.list > 0) append(static_cast<std::uint16_t>(value.size()));
    for (const Datum& datum : value) {
        if (type.type == DatumType::text) {
            append(static_cast<std::uint16_t>(datum.text.size()));
            std::ranges::copy(datum.text, std::back_inserter(out));
        } else {
            code_fixed_field(datum, type.type, append);
        }
    }
}

std::optional<ScriptValue> decode_value(ByteView& in, ValueType type) {
    bool whole = true;
    const auto take_bytes = [&](std::size_t count) {
        whole = whole && count <= in.size();
        const ByteView taken = in.first(whole ? count : 0);
        in = in.subspan(taken.size());
        return taken;
    };
    const auto take = [&](auto& field) {
        std::ranges::copy(take_bytes(sizeof field), reinterpret_cast<std::uint8_t*>(&field));
    };
    std::uint16_t count = 1;
    if (type.list > 0) take(count);
    if (count > max_value_items) return std::nullopt;
    ScriptValue value(count);
    for (Datum& datum : value) {
        if (type.type == DatumType::text) {
            std::uint16_t size = 0;
            take(size);
            datum.text = to_bytes(take_bytes(size));
        } else {
            code_fixed_field(datum, type.type, take);
        }
    }
    return whole && type.admits(value) ? std::optional{value} : std::nullopt;
}

}  // namespace sortie
