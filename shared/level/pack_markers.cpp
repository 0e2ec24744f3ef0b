#include "shared/level/pack_markers.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/level/markers.hpp"

namespace sortie {
namespace {

/// A double holds every whole number up to this.
constexpr double max_key_integer = 9'007'199'254'740'991;

bool is_storable(const MarkerKey& key) {
    if (const auto* text = std::get_if<std::string>(&key.value))
        return text->size() <= max_marker_key_text && is_utf8(*text);
    const auto* number = std::get_if<double>(&key.value);
    return number == nullptr || std::isfinite(*number);
}

bool has_type(const MarkerKey& key, MarkerKeyType type) {
    if (type == MarkerKeyType::boolean) return std::holds_alternative<bool>(key.value);
    if (type == MarkerKeyType::text) return std::holds_alternative<std::string>(key.value);
    const auto* number = std::get_if<double>(&key.value);
    return number != nullptr &&
           (type == MarkerKeyType::number ||
            (*number == std::floor(*number) && std::abs(*number) <= max_key_integer));
}

std::string describe_type(MarkerKeyType type) {
    if (type == MarkerKeyType::boolean) return "true or false";
    if (type == MarkerKeyType::integer) return "a whole number within 2^53 of zero";
    if (type == MarkerKeyType::number) return "a finite number";
    return fmt::format("text of at most {} bytes", max_marker_key_text);
}

std::string unknown_kind(const std::string& kind, const PackMarkers& declared) {
    std::vector<std::string_view> known;
    for (const auto& [name, keys] : declared) {
        if (!find_marker_kind(name)) known.emplace_back(name);
    }
    std::ranges::transform(marker_kinds, std::back_inserter(known), &MarkerKind::name);
    const std::string advice = suggest(kind, known);
    return fmt::format("there is no marker kind '{}'; {}{}", kind, advice,
                       advice.starts_with("did you mean")
                           ? ""
                           : "; a kind of your own needs a [marker.KIND] in the pack, and --pack");
}

}  // namespace

bool is_marker_kind(std::string_view kind, const PackMarkers& declared) {
    return find_marker_kind(kind) != nullptr || declared.contains(kind);
}

bool needs_pack(const Marker& marker) {
    return find_marker_kind(marker.kind) == nullptr || !marker.keys.empty();
}

std::string malformed_keys_fault(const Marker& marker) {
    if (marker.keys.size() > max_marker_keys)
        return fmt::format("more than the limit of {} keys of the pack's", max_marker_keys);
    std::string_view previous;
    for (const MarkerKey& key : marker.keys) {
        if (key.name <= previous) return "its keys are out of order";
        if (key.name.size() > max_marker_text || !is_storable(key))
            return "a key is too long, is not UTF-8 or is not finite";
        previous = key.name;
    }
    return {};
}

std::string key_fault(std::string_view kind, const MarkerKey& key, const PackMarkers& declared) {
    std::vector<std::string_view> known;
    if (const auto keys = declared.find(kind); keys != declared.end()) {
        if (const auto found = keys->second.find(key.name); found != keys->second.end()) {
            if (is_storable(key) && has_type(key, found->second)) return {};
            return fmt::format("'{}' must be {}", key.name, describe_type(found->second));
        }
        for (const auto& [name, type] : keys->second) known.emplace_back(name);
    }
    known.insert(known.end(), standard_marker_keys.begin(), standard_marker_keys.end());
    return fmt::format("unknown key '{}'; {}", key.name, suggest(key.name, known));
}

std::string undeclared_fault(const Marker& marker, const PackMarkers& declared) {
    if (!is_marker_kind(marker.kind, declared)) return unknown_kind(marker.kind, declared);
    for (const MarkerKey& key : marker.keys) {
        if (std::string fault = key_fault(marker.kind, key, declared); !fault.empty()) return fault;
    }
    return {};
}

std::string describe_keys(const Marker& marker) {
    std::string line;
    for (const MarkerKey& key : marker.keys) {
        const char* quote = std::holds_alternative<std::string>(key.value) ? "'" : "";
        line += std::visit(
            [&](const auto& value) {
                return fmt::format("{0}{1} = {2}{3}{2}", line.empty() ? "" : ", ", key.name, quote,
                                   value);
            },
            key.value);
    }
    return printable(line);
}

}  // namespace sortie
