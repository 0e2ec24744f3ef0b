#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/level/pack_markers.hpp"

namespace sortie {

struct MarkerKind {
    std::string_view name;
    bool named = false;           ///< Each marker of this kind needs a name of its own.
    std::string_view belongs_to;  ///< The kind that its group may name, if any.
    bool on_foot = false;         ///< Someone must be able to walk to it.
};

inline constexpr std::array marker_kinds{
    MarkerKind{.name = "player_spawn", .on_foot = true},
    MarkerKind{.name = "encounter", .named = true, .on_foot = true},
    MarkerKind{.name = "enemy_spawn", .belongs_to = "encounter", .on_foot = true},
    MarkerKind{.name = "flammable"},
    MarkerKind{.name = "hazard"},
    MarkerKind{.name = "ladder", .on_foot = true},
    MarkerKind{.name = "light"},
    MarkerKind{.name = "sun"},
    MarkerKind{.name = "patrol", .named = true, .on_foot = true},
    MarkerKind{.name = "waypoint", .belongs_to = "patrol", .on_foot = true},
    MarkerKind{.name = "prop"},
    MarkerKind{.name = "pickup"},
    MarkerKind{.name = "usable"},
    MarkerKind{.name = "enemy", .belongs_to = "patrol", .on_foot = true},
    MarkerKind{.name = "door", .named = true},
    MarkerKind{.name = "trigger", .named = true, .belongs_to = "encounter"},
    MarkerKind{.name = "checkpoint", .named = true, .on_foot = true},
};

inline constexpr std::size_t max_markers = 16'384;
/// This limits the bytes in a name, definition or group.
inline constexpr std::size_t max_marker_text = 128;
inline constexpr float max_health_scale = 1000;
inline constexpr float max_light_intensity = 1e9F;

/// Returns null unless the kind is one of Sortie's own.
const MarkerKind* find_marker_kind(std::string_view name);

/// The marker on whose island players start: the first player spawn, or else the first sign of a
/// fight. Null if there is none.
const Marker* home_marker(std::span<const Marker> markers);

/// Editors number their copies, as in "brawler_2" or "brawler3". This drops such numbers from the
/// end until the name is known, and returns it unchanged if it never is.
std::string original_name(const std::string& name,
                          const std::function<bool(const std::string&)>& is_known);

struct MarkerFault {
    std::size_t marker = 0;
    std::string message;
};

/// Lists at most one fault for each marker. With no declarations, it takes any kind and any key.
std::vector<MarkerFault> marker_faults(std::span<const Marker> markers,
                                       const PackMarkers* declared = nullptr);

}  // namespace sortie
