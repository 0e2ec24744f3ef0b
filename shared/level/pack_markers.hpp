#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>

#include "shared/level/baked_level.hpp"

// The kinds of marker and the keys that a pack declares for its scripts.

namespace sortie {

enum class MarkerKeyType : std::uint8_t { boolean, integer, number, text };

/// This holds the type of each declared key, by kind and then by the key's name.
using PackMarkers =
    std::map<std::string, std::map<std::string, MarkerKeyType, std::less<>>, std::less<>>;

/// Any marker may have these, so a pack cannot declare them.
inline constexpr auto standard_marker_keys = std::to_array<std::string_view>(
    {"kind",  "name", "definition", "group",     "position", "yaw",  "radius", "height",
     "pitch", "cone", "colour",     "intensity", "weapon",   "item", "alert",  "health_scale",
     "size",  "to",   "speed",      "wait",      "health",   "drive"});

inline constexpr std::size_t max_marker_keys = 16;
inline constexpr std::size_t max_level_marker_keys = 30'000;
inline constexpr std::size_t max_marker_key_text = 1024;

/// Tells whether the kind is Sortie's or the pack's.
bool is_marker_kind(std::string_view kind, const PackMarkers& declared);

/// Tells whether the marker has a kind or a key that only a pack can declare.
bool needs_pack(const Marker& marker);

// Each of these gives a fault, or else empty text.

/// Checks what must hold of a marker's keys whatever the pack.
std::string malformed_keys_fault(const Marker& marker);
/// Checks that the pack declares the key for that kind, and with the value's type.
std::string key_fault(std::string_view kind, const MarkerKey& key, const PackMarkers& declared);
/// Checks a marker's kind and all of its keys against the pack.
std::string undeclared_fault(const Marker& marker, const PackMarkers& declared);

/// Writes a marker's keys on one printable line, as in "label = 'east', worth = 5".
std::string describe_keys(const Marker& marker);

}  // namespace sortie
