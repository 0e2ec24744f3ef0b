#include "shared/bake/import/copies.hpp"

#include <map>
#include <set>

#include <fmt/core.h>

#include "shared/level/markers.hpp"

namespace sortie {
namespace {

using KindAndName = std::pair<std::string, std::string>;

std::string owner_kind_of(const Marker& marker) {
    const MarkerKind* kind = find_marker_kind(marker.kind);
    return kind == nullptr ? "" : std::string{kind->belongs_to};
}

/// The original of each name is the marker with the lowest copy number, or with none.
std::map<KindAndName, std::size_t> originals_among(std::span<const PlacedMarker> markers,
                                                   std::span<const MarkerOrigin> origins) {
    std::map<KindAndName, std::size_t> originals;
    for (std::size_t i = 0; i < markers.size(); ++i) {
        const Marker& marker = markers[i].marker;
        std::size_t& original = originals.try_emplace({marker.kind, marker.name}, i).first->second;
        if (origins[i].copy_number < origins[original].copy_number) original = i;
    }
    return originals;
}

}  // namespace

void name_copies(std::span<PlacedMarker> markers, std::span<const MarkerOrigin> origins,
                 std::vector<std::string>& warnings) {
    std::map<KindAndName, std::size_t> holders = originals_among(markers, origins);
    std::vector<std::string> labels;
    std::string first_renumbered;
    int last_number = 0;
    for (std::size_t i = 0; i < markers.size(); ++i) {
        Marker& marker = markers[i].marker;
        const std::string label = labels.emplace_back(marker.name);
        if (const auto owner = origins[i].owner) {
            const Marker& above = markers[*owner].marker;
            if (above.kind == owner_kind_of(marker) && marker.group == labels[*owner])
                marker.group = above.name;
        }
        if (label.empty() || holders.at({marker.kind, label}) == i) continue;

        marker.name = label + origins[i].copy_number;
        while (!holders.try_emplace({marker.kind, marker.name}, i).second) {
            marker.name = fmt::format("{}.{:03}", label, ++last_number);
            if (first_renumbered.empty())
                first_renumbered =
                    fmt::format("{} '{}'", marker.kind, label.substr(0, max_marker_text));
        }
    }
    if (first_renumbered.empty()) return;
    warnings.push_back(fmt::format("there is more than one {}, so the later ones were numbered",
                                   first_renumbered));
}

void regroup_copies(std::span<PlacedMarker> markers, std::size_t count) {
    std::set<KindAndName> names;
    for (const PlacedMarker& placed : markers)
        names.emplace(placed.marker.kind, placed.marker.name);
    for (PlacedMarker& placed : markers.first(count)) {
        const std::string kind = owner_kind_of(placed.marker);
        placed.marker.group = original_name(placed.marker.group, [&](const std::string& name) {
            return !name.empty() && names.contains({kind, name});
        });
    }
}

}  // namespace sortie
