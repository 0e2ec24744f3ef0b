#include "shared/bake/import/marker_file.hpp"

#include <algorithm>
#include <filesystem>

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
};
SORTIE_FIELDS(MarkerEntry, kind, name, definition, group, position, yaw, radius, height, pitch,
              cone, colour, intensity, weapon, item, alert, health_scale);
static_assert(has_exactly<Marker, FieldsOf<MarkerEntry>>);

std::vector<PlacedMarker> read_list(const Node& list, Faults& faults) {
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
        read_marker(entry, placed, faults);
        if (entry.find("intensity")) switch_off_if_unlit(placed.marker);
        for (const std::string_view key : {"kind", "position"}) {
            if (entry.find(key)) continue;
            faults.add(entry.place, fmt::format("a marker needs the key '{}'", key));
            placed.misread = true;
        }
    }
    return markers;
}

}  // namespace

std::array<std::string, 3> marker_file_names(const std::string& mesh) {
    const std::string stem = std::filesystem::path{mesh}.replace_extension().string();
    return {stem + ".markers.toml", stem + ".MARKERS.TOML", stem + ".markers.TOML"};
}

void read_marker(const Node& entry, PlacedMarker& placed, Faults& faults) {
    const std::size_t faults_before = faults.count();
    const Marker& m = placed.marker;
    MarkerEntry read{m.kind,   m.name,   m.definition, m.group,       m.position, m.yaw,
                     m.radius, m.height, m.pitch,      m.cone,        m.colour,   m.intensity,
                     m.weapon, m.item,   m.alert,      m.health_scale};
    Reader{faults}.read(entry, read);
    placed.misread = faults.count() > faults_before;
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
                     read.health_scale};
}

void switch_off_if_unlit(Marker& light) {
    if (light.intensity == 0) light.colour = {};
}

std::vector<PlacedMarker> read_marker_file(const std::string& path, ByteView contents,
                                           Faults& faults) {
    const Node root = parse_toml(path, contents, faults);
    std::vector<PlacedMarker> markers;
    for (const Node& child : root.children) {
        if (child.key == "marker") {
            markers = read_list(child, faults);
        } else {
            faults.add(child.place,
                       fmt::format("unknown key '{}'; this file holds only [[marker]] entries",
                                   child.key));
        }
    }
    return markers;
}

std::vector<Marker> checked_markers(std::span<const PlacedMarker> placed, Faults found) {
    std::vector<Marker> markers(placed.size());
    std::ranges::transform(placed, markers.begin(), &PlacedMarker::marker);
    for (const auto& [index, message] : marker_faults(markers)) {
        if (!placed[index].misread) found.add(placed[index].place, message);
    }
    found.raise_if_any();
    return markers;
}

}  // namespace sortie
