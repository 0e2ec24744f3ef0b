#include "sim/campaign/marker_check.hpp"

#include <map>

#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/nav/nav_query.hpp"
#include "shared/nav/reach.hpp"

namespace sortie {

namespace {

/// Whether the pack has a definition of that name for a kind of marker.
bool defines(const Content& content, std::string_view kind, const std::string& name) {
    const auto among = [&](const auto& table) {
        return std::ranges::binary_search(table.names, name);
    };
    if (kind == "encounter") return among(content.encounter);
    if (kind == "flammable") return among(content.scenery);
    if (kind == "hazard") return among(content.fire);
    if (kind == "prop") return among(content.prop);
    if (kind == "usable") return among(content.usable);
    if (kind == "enemy") return among(content.agent);
    return kind == "pickup" && (among(content.weapon) || among(content.item));
}

MarkerKeyType key_type_of(DatumType type) {
    switch (type) {
        case DatumType::bool_: return MarkerKeyType::boolean;
        case DatumType::integer: return MarkerKeyType::integer;
        case DatumType::number: return MarkerKeyType::number;
        default: return MarkerKeyType::text;
    }
}

struct MarkerChecker {
    std::span<const Marker> markers;
    const NavMesh& mesh;
    const Content& content;
    NavQuery nav{mesh};
    PackMarkers declared = pack_markers_of(content);
    std::vector<MarkerFault> faults;
    std::size_t index = 0;
    std::map<std::string_view, NavPoint> encounters;
    int searches_left = 256;

    void report(const std::string& fault) { faults.push_back({index, fault}); }

    void check_name(const std::string& name, const std::vector<std::string>& known) {
        if (name.empty() || std::ranges::binary_search(known, name)) return;
        const std::vector<std::string_view> names(known.begin(), known.end());
        report(fmt::format("{} names '{}', which the pack lacks; {}", describe(markers[index]),
                           name, suggest(name, names)));
    }

    void check_definition(const std::vector<std::string>& known, bool has_default) {
        const Marker& marker = markers[index];
        if (marker.definition.empty() && !has_default)
            report(describe(marker) + " names no definition, and the pack gives no default for it");
        check_name(marker.definition, known);
    }

    void check_names(const Marker& marker) {
        if (const std::string fault = undeclared_fault(marker, declared); !fault.empty())
            report(fmt::format("{}: {}", describe(marker), fault));
        const FurnishRules& defaults = content.furnish;
        if (marker.kind == "encounter")
            check_definition(content.encounter.names, !defaults.encounters.empty());
        if (marker.kind == "flammable")
            check_definition(content.scenery.names, defaults.scenery.has_value());
        if (marker.kind == "hazard")
            check_definition(content.fire.names, defaults.hazard.has_value());
        // A pack with no props can still be played on a level that has markers for them.
        if (marker.kind == "prop") check_definition(content.prop.names, true);
        if (marker.kind == "usable") check_definition(content.usable.names, false);
        if (marker.kind == "enemy") check_definition(content.agent.names, false);
        if (marker.kind == "pickup" && !content.weapon.find(marker.definition))
            check_definition(content.item.names, false);
        check_name(marker.weapon, content.weapon.names);
        check_name(marker.item, content.item.names);
        check_name(marker.alert, content.alert.names);
    }

    void check_on_navmesh(const Marker& marker) {
        constexpr std::array<std::string_view, 5> walkers{"player_spawn", "encounter",
                                                          "enemy_spawn", "enemy", "checkpoint"};
        if (std::ranges::count(walkers, marker.kind) == 0) return;
        const std::optional<NavPoint> point = nav.nearest(marker.position);
        if (!point) {
            report(describe(marker) + " is not near the navmesh; move it over a floor");
            return;
        }
        if (marker.kind != "enemy_spawn") return;
        const auto cut_off = std::ranges::find_if(encounters, [&](const auto& encounter) {
            return (marker.group.empty() || marker.group == encounter.first) &&
                   mesh.island_of(encounter.second.polygon) != mesh.island_of(point->polygon) &&
                   !leaps_lead(point->position, encounter.second.position, mesh, searches_left);
        });
        if (cut_off != encounters.end())
            report(fmt::format(
                "no path leads from {} to the encounter '{}'; move it, or join the floors",
                describe(marker), cut_off->first));
    }

    void check_all() {
        // A match begins with its walls standing. Their ids follow those of the doors.
        FixtureSet walls;
        auto id = static_cast<FixtureId>(std::ranges::count(markers, "door", &Marker::kind));
        for (const Marker& marker : markers) {
            if (marker.kind == "wall") walls.set(id++, true);
        }
        nav.shut(walls);
        for (const Marker& marker : markers) {
            const auto point =
                marker.kind == "encounter" ? nav.nearest(marker.position) : std::nullopt;
            if (point) encounters[marker.name] = *point;
        }
        for (; index < markers.size() && faults.size() <= Faults::most_listed; ++index) {
            check_names(markers[index]);
            check_on_navmesh(markers[index]);
        }
    }
};

}  // namespace

PackMarkers pack_markers_of(const Content& content) {
    PackMarkers declared;
    for (std::size_t i = 0; i < content.marker.names.size(); ++i) {
        auto& keys = declared[content.marker.names[i]];
        for (const auto& [name, type] : content.marker.definitions[i].layout.value)
            keys[name] = key_type_of(type.type);
    }
    return declared;
}

NavNeeds nav_needs_of(const Content& content) {
    NavNeeds needs;
    for (const AgentDef& agent : content.agent.definitions) {
        if (agent.flying) continue;
        needs.bodies.push_back(agent.body.nav_size());
        needs.leaps = needs.leaps || agent.climb.leaps;
    }
    return needs;
}

void resolve_copied_definitions(std::span<Marker> markers, const Content& content) {
    for (Marker& marker : markers) {
        marker.definition = original_name(marker.definition, [&](const std::string& name) {
            return defines(content, marker.kind, name);
        });
    }
}

std::vector<MarkerFault> faults_against_pack(std::span<const Marker> markers, const NavMesh& mesh,
                                             const Content& content) {
    MarkerChecker checker{markers, mesh, content};
    checker.check_all();
    return std::move(checker.faults);
}

std::string describe(const Marker& marker) {
    const auto [x, y, z] = marker.position;
    return fmt::format("the {} marker at ({:g}, {:g}, {:g})", marker.kind, x, y, z);
}

}  // namespace sortie
