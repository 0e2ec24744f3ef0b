#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/level/fixtures.hpp"
#include "shared/level/pack_markers.hpp"

namespace sortie {

struct MarkerKind {
    std::string_view name;
    bool named = false;           ///< Each marker of this kind needs a name of its own.
    std::string_view belongs_to;  ///< The kind that its group may name, if any.
    bool on_foot = false;         ///< Someone must be able to walk to it.
    /// In glTF it needs its tag, since scenery may well have its bare name. Its label is its name.
    bool needs_tag = false;
    std::size_t most = 16'384;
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
    MarkerKind{.name = "door", .named = true, .most = max_doors},
    MarkerKind{.name = "trigger", .named = true, .belongs_to = "encounter"},
    MarkerKind{.name = "checkpoint", .named = true, .on_foot = true},
    MarkerKind{.name = "wall", .needs_tag = true, .most = max_walls},
    MarkerKind{.name = "mover", .named = true, .needs_tag = true, .most = max_movers},
    MarkerKind{.name = "link", .needs_tag = true, .most = 4096},
    MarkerKind{.name = "jump_pad", .needs_tag = true, .most = 256},
    MarkerKind{.name = "kill", .needs_tag = true, .most = 256},
    // This one only gives the node above it a `to`, and is never kept.
    MarkerKind{.name = "destination", .needs_tag = true},
};

inline constexpr std::size_t max_markers = 16'384;
/// This limits the bytes in a name, definition or group.
inline constexpr std::size_t max_marker_text = 128;
inline constexpr float max_health_scale = 1000;
inline constexpr float max_mover_speed = 20;
inline constexpr float max_mover_wait = 3600;
inline constexpr float max_wall_health = 1e9F;
inline constexpr float max_light_intensity = 1e9F;

/// Returns null unless the kind is one of Sortie's own.
const MarkerKind* find_marker_kind(std::string_view name);

/// Tells whether a glTF node's mesh is the marker's own shape, and no mere stand-in.
bool takes_mesh(const Marker& marker);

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
