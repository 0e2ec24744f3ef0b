#include "shared/bake/import/marker_file.hpp"

#include <algorithm>
#include <filesystem>
#include <limits>

#include <fmt/core.h>

#include "shared/content/reader.hpp"
#include "shared/level/markers.hpp"

namespace sortie {
namespace {

using Length = Real<0, max_level_coordinate>;

/// A Marker in the types that Reader knows.
struct MarkerEntry {
    std::string kind;
    std::string name;
    std::string definition;
    std::string group;
    std::optional<Vec3> position;
    Real<-360, 360> yaw;
    Length radius;
    Length height;
    Real<-90, 90> pitch;
    Real<0, 90> cone;
    std::optional<Vec3> colour;
    Real<0, max_light_intensity> intensity;
    std::string weapon;
    std::string item;
    std::string alert;
    Real<0, max_health_scale> health_scale;
    std::optional<Vec3> size;
    std::optional<Vec3> to;
    Real<0, max_mover_speed> speed;
    Real<0, max_mover_wait> wait;
    Real<0, max_wall_health> health;
    std::string drive;
};
SORTIE_FIELDS(MarkerEntry, kind, name, definition, group, position, yaw, radius, height, pitch,
              cone, colour, intensity, weapon, item, alert, health_scale, size, to, speed, wait,
              health, drive);
static_assert(field_count<MarkerEntry> == standard_marker_keys.size());

/// A list or a table becomes NaN, which no type admits.
MarkerKey key_of(const Node& node) {
    if (const auto* flag = std::get_if<bool>(&node.value)) return {node.key, *flag};
    if (const auto* text = std::get_if<std::string>(&node.value)) return {node.key, *text};
    return {node.key, node.number().value_or(std::numeric_limits<double>::quiet_NaN())};
}

bool is_standard_key(const Node& node) {
    return std::ranges::count(standard_marker_keys, node.key) > 0;
}

void read_pack_keys(const Node& entry, Marker& marker, const PackMarkers& declared,
                    Faults& faults) {
    // An unknown kind is reported later, and is the likely cause of its unknown keys.
    if (!marker.kind.empty() && !is_marker_kind(marker.kind, declared)) return;
    for (const Node& child : entry.children) {
        if (is_standard_key(child)) continue;
        MarkerKey key = key_of(child);
        if (const std::string fault = key_fault(marker.kind, key, declared); !fault.empty()) {
            faults.add(child.place, fault);
        } else {
            marker.keys.push_back(std::move(key));
        }
    }
    std::ranges::sort(marker.keys, {}, &MarkerKey::name);
}

std::vector<PlacedMarker> read_list(const Node& list, const PackMarkers& declared, Faults& faults) {
    if (!list.is<Node::List>()) {
        faults.add(list.place, "write each marker as [[marker]], with two brackets");
        return {};
    }
    if (list.children.size() > max_markers) {
        faults.add(list.place, fmt::format("more than the limit of {} markers", max_markers));
        return {};
    }
    std::vector<PlacedMarker> markers;
    for (const Node& entry : list.children) {
        PlacedMarker& placed = markers.emplace_back();
        placed.place = entry.place;
        read_marker(entry, placed, declared, faults);
        if (entry.find("intensity")) switch_off_if_unlit(placed.marker);
        for (const std::string_view key : {"kind", "position"}) {
            if (entry.find(key)) continue;
            faults.add(entry.place, fmt::format("a marker needs the key '{}'", key));
            placed.misread = true;
        }
    }
    return markers;
}

/// In a fixture's marker zero stands for the default, so one that was written must not pass for it.
void keep_given_zeros(const Node& entry, Marker& marker, Faults& faults) {
    constexpr float no_wait = 1e-3F;
    if (marker.kind != "mover" && marker.kind != "door" && marker.kind != "wall") return;
    if (entry.find("wait") != nullptr && marker.wait == 0) marker.wait = no_wait;
    for (const auto& [key, value] : {std::pair{"speed", marker.speed}, {"health", marker.health}}) {
        if (const Node* given = entry.find(key); given != nullptr && value == 0)
            faults.add(given->place, fmt::format("'{}' must be above 0", key));
    }
}

}  // namespace

std::array<std::string, 3> marker_file_names(const std::string& mesh) {
    const std::string stem = std::filesystem::path{mesh}.replace_extension().string();
    return {stem + ".markers.toml", stem + ".MARKERS.TOML", stem + ".markers.TOML"};
}

void read_marker(const Node& entry, PlacedMarker& placed, const PackMarkers& declared,
                 Faults& faults) {
    const std::size_t faults_before = faults.count();
    const Marker& m = placed.marker;
    MarkerEntry read{m.kind,   m.name,   m.definition, m.group,        m.position, m.yaw,
                     m.radius, m.height, m.pitch,      m.cone,         m.colour,   m.intensity,
                     m.weapon, m.item,   m.alert,      m.health_scale, m.size,     m.to,
                     m.speed,  m.wait,   m.health,     m.drive};
    Node standard{entry.key, entry.place, entry.value};
    std::ranges::copy_if(entry.children, std::back_inserter(standard.children), is_standard_key);
    Reader{faults}.read(standard, read);
    placed.marker = {read.kind,
                     read.name,
                     read.definition,
                     read.group,
                     read.position.value_or(Vec3{}),
                     read.yaw,
                     read.radius,
                     read.height,
                     read.pitch,
                     read.cone,
                     read.colour.value_or(Vec3{}),
                     read.intensity,
                     read.weapon,
                     read.item,
                     read.alert,
                     read.health_scale,
                     {},
                     read.size.value_or(Vec3{}),
                     {},
                     read.to,
                     read.speed,
                     read.wait,
                     read.health,
                     read.drive};
    if (faults.count() == faults_before) keep_given_zeros(entry, placed.marker, faults);
    if (entry.is<Node::Section>()) read_pack_keys(entry, placed.marker, declared, faults);
    placed.misread = faults.count() > faults_before;
}

void switch_off_if_unlit(Marker& light) {
    if (light.intensity == 0) light.colour = {};
}

std::vector<PlacedMarker> read_marker_file(const std::string& path, ByteView contents,
                                           const PackMarkers& declared, Faults& faults) {
    const Node root = parse_toml(path, contents, faults);
    std::vector<PlacedMarker> markers;
    for (const Node& child : root.children) {
        if (child.key == "marker") {
            markers = read_list(child, declared, faults);
        } else {
            faults.add(child.place,
                       fmt::format("unknown key '{}'; this file holds only [[marker]] entries",
                                   child.key));
        }
    }
    return markers;
}

std::vector<Marker> checked_markers(std::span<const PlacedMarker> placed,
                                    const PackMarkers& declared, Faults found) {
    std::vector<Marker> markers(placed.size());
    std::ranges::transform(placed, markers.begin(), &PlacedMarker::marker);
    for (const auto& [index, message] : marker_faults(markers, &declared)) {
        if (!placed[index].misread) found.add(placed[index].place, message);
    }
    found.raise_if_any();
    return markers;
}

}  // namespace sortie
