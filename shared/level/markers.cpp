#include "shared/level/markers.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "shared/core/text.hpp"
#include "shared/level/level_check.hpp"

namespace sortie {
namespace {

/// The first marker of each kind and name.
using Names = std::map<std::pair<std::string_view, std::string_view>, const Marker*>;

std::string value_fault(const Marker& marker) {
    for (const auto* text : {&marker.kind, &marker.name, &marker.definition, &marker.group,
                             &marker.weapon, &marker.item, &marker.alert, &marker.drive}) {
        if (text->size() > max_marker_text) {
            return fmt::format("a name is longer than the limit of {} bytes", max_marker_text);
        }
    }
    struct Range {
        std::string_view key;
        std::array<float, 3> values;
        float min;
        float max;
    };
    const auto [x, y, z] = marker.position;
    const Vec3 to = marker.to.value_or(Vec3{});
    const std::array ranges{
        Range{"position", {x, y, z}, -max_level_coordinate, max_level_coordinate},
        Range{"yaw", {marker.yaw}, -360, 360},
        Range{"radius", {marker.radius}, 0, max_level_coordinate},
        Range{"height", {marker.height}, 0, max_level_coordinate},
        Range{"pitch", {marker.pitch}, -90, 90},
        Range{"cone", {marker.cone}, 0, 90},
        Range{"colour", {marker.colour.x, marker.colour.y, marker.colour.z}, 0, 1},
        Range{"intensity", {marker.intensity}, 0, max_light_intensity},
        Range{"health_scale", {marker.health_scale}, 0, max_health_scale},
        Range{"size", {marker.size.x, marker.size.y, marker.size.z}, 0, max_level_coordinate},
        Range{"to", {to.x, to.y, to.z}, -max_level_coordinate, max_level_coordinate},
        Range{"speed", {marker.speed}, 0, max_mover_speed},
        Range{"wait", {marker.wait}, 0, max_mover_wait},
        Range{"health", {marker.health}, 0, max_wall_health},
    };
    for (const Range& range : ranges) {
        const auto fits = [&](float value) { return value >= range.min && value <= range.max; };
        if (!std::ranges::all_of(range.values, fits)) {
            return fmt::format("'{}' must be from {} to {}", range.key, range.min, range.max);
        }
    }
    return malformed_keys_fault(marker);
}

bool is_one_of(const Marker& marker, std::initializer_list<std::string_view> kinds) {
    return std::ranges::count(kinds, marker.kind) > 0;
}

std::string shape_fault(const Marker& marker) {
    const Mesh& mesh = marker.mesh;
    const auto is_whole = [&](const auto& corners) {
        return std::ranges::max(corners) < mesh.vertices.size();
    };
    if (!std::ranges::all_of(mesh.vertices, within_level_range) ||
        !std::ranges::all_of(mesh.triangles, is_whole))
        return "its mesh is out of range";
    if (marker.size != Vec3{} && std::min({marker.size.x, marker.size.y, marker.size.z}) < 0.01F)
        return "'size' is [width, height, depth], each at least 0.01";
    if (!marker.has_shape())
        return is_one_of(marker, {"mover", "wall"})
                   ? fmt::format("this {} has no mesh; give its node one, or give it a 'size'",
                                 marker.kind)
                   : "";
    return is_one_of(marker, {"door", "wall", "mover", "trigger", "jump_pad", "kill"})
               ? ""
               : "only a door, wall, mover, trigger, jump_pad or kill has a 'size'";
}

std::string track_fault(const Marker& marker) {
    constexpr float longest_flight = 200;
    const bool needs_end = is_one_of(marker, {"mover", "link", "jump_pad"});
    if (needs_end && !marker.to)
        return fmt::format("this {} needs a 'to', or in glTF a child named sortie:destination",
                           marker.kind);
    if (marker.to && !needs_end && marker.kind != "door")
        return "only a door, mover, link or jump_pad has a 'to'";
    const bool moves = marker.to && is_one_of(marker, {"mover", "door"});
    const float span = distance(marker.position, marker.to.value_or(marker.position));
    if (marker.to && marker.kind != "jump_pad" && span < 0.01F)
        return "its 'to' is where it already is";
    if (!moves && std::max(span, marker.to ? marker.height : 0) > longest_flight)
        return fmt::format("its 'to' and its 'height' must be within {} m", longest_flight);
    if (!moves && (marker.speed != 0 || marker.wait != 0 || !marker.drive.empty()))
        return "only a mover, or a door with a 'to', has a 'speed', a 'wait' or a 'drive'";
    if (!marker.drive.empty() && std::ranges::count(enum_names<Drive>, marker.drive) == 0)
        return fmt::format("there is no drive '{}'; {}", marker.drive,
                           suggest(marker.drive, enum_names<Drive>));
    return {};
}

/// A pack's own kinds may use these keys as they please.
std::string fixture_fault(const Marker& marker) {
    if (find_marker_kind(marker.kind) == nullptr) return {};
    if (marker.kind == "destination") return "write 'to' in the marker that it belongs to instead";
    if (marker.health != 0 && marker.kind != "wall") return "only a wall has a 'health'";
    const std::string fault = shape_fault(marker);
    return fault.empty() ? track_fault(marker) : fault;
}

/// Gives the first marker that takes the level over a limit, if any does.
std::optional<MarkerFault> count_fault(std::span<const Marker> markers) {
    std::map<std::string_view, std::size_t> counts;
    std::size_t keys = 0;
    std::size_t triangles = 0;
    for (std::size_t i = 0; i < markers.size(); ++i) {
        const MarkerKind* kind = find_marker_kind(markers[i].kind);
        if (kind != nullptr && ++counts[kind->name] > kind->most)
            return {{i, fmt::format("a level may have {} {}s", kind->most, kind->name)}};
        keys += markers[i].keys.size();
        if (keys > max_level_marker_keys)
            return {
                {i, fmt::format("a level may have {} of a pack's keys", max_level_marker_keys)}};
        triangles += markers[i].mesh.triangles.size();
        if (triangles > max_fixture_triangles)
            return {{i, fmt::format("a level's markers may have {} triangles in all",
                                    max_fixture_triangles)}};
    }
    return std::nullopt;
}

std::string group_fault(const Marker& marker, const Names& names) {
    const MarkerKind* kind = find_marker_kind(marker.kind);
    const std::string_view owner = kind ? kind->belongs_to : "";
    if (owner.empty() || marker.group.empty() || names.contains({owner, marker.group})) return {};
    constexpr std::size_t most_compared = 64;
    std::vector<std::string_view> choices;
    for (auto entry = names.lower_bound({owner, ""});
         entry != names.end() && entry->first.first == owner && choices.size() < most_compared;
         ++entry) {
        choices.push_back(entry->first.second);
    }
    return fmt::format("there is no {} '{}'; {}", owner, marker.group,
                       suggest(marker.group, choices));
}

std::string own_fault(const Marker& marker, const Names& names, const PackMarkers* declared) {
    if (std::string fault = value_fault(marker); !fault.empty()) return fault;
    if (std::string fault = declared ? undeclared_fault(marker, *declared) : ""; !fault.empty())
        return fault;
    const MarkerKind* kind = find_marker_kind(marker.kind);
    if (kind != nullptr && kind->named && marker.name.empty()) {
        return fmt::format("this {} needs a 'name'", marker.kind);
    }
    if (marker.kind == "waypoint" && marker.group.empty())
        return "this waypoint needs a 'group': its patrol's name";
    const bool overrides =
        marker.health_scale != 0 || !(marker.weapon + marker.item + marker.alert).empty();
    if (overrides && marker.kind != "enemy")
        return "only an enemy has a 'weapon', an 'item', an 'alert' or a 'health_scale'";
    if (!marker.name.empty() && names.at({marker.kind, marker.name}) != &marker) {
        return fmt::format("another {} is already named '{}'", marker.kind, marker.name);
    }
    return fixture_fault(marker);
}

}  // namespace

const MarkerKind* find_marker_kind(std::string_view name) {
    const auto kind = std::ranges::find(marker_kinds, name, &MarkerKind::name);
    return kind == marker_kinds.end() ? nullptr : &*kind;
}

bool takes_mesh(const Marker& marker) {
    return marker.size == Vec3{} && (is_one_of(marker, {"wall", "mover", "jump_pad", "kill"}) ||
                                     (marker.kind == "door" && marker.to));
}

const Marker* home_marker(std::span<const Marker> markers) {
    for (const std::string_view kind : {"player_spawn", "encounter", "enemy_spawn"}) {
        const auto found = std::ranges::find(markers, kind, &Marker::kind);
        if (found != markers.end()) return &*found;
    }
    return nullptr;
}

std::string original_name(const std::string& name,
                          const std::function<bool(const std::string&)>& is_known) {
    std::string stem = name;
    while (!is_known(stem)) {
        const std::size_t digits = stem.find_last_not_of("0123456789") + 1;
        if (digits == 0 || digits == stem.size() || name.size() > max_marker_text) return name;
        stem.erase(digits);
        if (!is_known(stem)) stem.erase(stem.find_last_not_of("_-") + 1);
    }
    return stem;
}

std::vector<MarkerFault> marker_faults(std::span<const Marker> markers,
                                       const PackMarkers* declared) {
    if (markers.size() > max_markers) {
        return {{max_markers, fmt::format("more than the limit of {} markers", max_markers)}};
    }
    if (const std::optional<MarkerFault> fault = count_fault(markers)) return {*fault};
    Names names;
    for (const Marker& marker : markers) {
        if (!marker.name.empty()) names.try_emplace({marker.kind, marker.name}, &marker);
    }
    std::vector<MarkerFault> faults;
    // A faulty marker would make all that belong to it look wrong too, so groups come second.
    for (const bool groups : {false, true}) {
        for (std::size_t i = 0; i < markers.size(); ++i) {
            std::string fault =
                groups ? group_fault(markers[i], names) : own_fault(markers[i], names, declared);
            if (!fault.empty()) faults.push_back({i, std::move(fault)});
        }
        if (!faults.empty()) break;
    }
    return faults;
}

}  // namespace sortie
