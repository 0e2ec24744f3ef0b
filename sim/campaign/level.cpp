#include "sim/campaign/level.hpp"

#include "sim/campaign/marker_check.hpp"

namespace sortie {

namespace {

std::vector<Patrol> patrols_of(std::span<const Marker> markers) {
    std::vector<Patrol> patrols;
    std::map<std::string_view, std::size_t> by_name;
    for (const Marker& marker : markers) {
        if (marker.kind != "patrol") continue;
        by_name[marker.name] = patrols.size();
        patrols.push_back({marker.name, {marker.position}});
    }
    for (const Marker& marker : markers) {
        const auto patrol = marker.kind == "waypoint" ? by_name.find(marker.group) : by_name.end();
        if (patrol != by_name.end()) patrols[patrol->second].waypoints.push_back(marker.position);
    }
    return patrols;
}

}  // namespace

Level::Level(BakedLevel decoded, Bytes& baked)
    : asset(std::move(baked)),
      markers(decoded.markers),
      doors(doors_of(markers)),
      collision(std::move(decoded.collision), fixtures_of(markers)),
      ladders(ladders_of(markers, collision)),
      pads(jump_pads_of(markers)),
      kill_zones(kill_zones_of(markers)),
      nav(decoded, ladders),
      air(std::move(decoded.air)),
      lamps(lights_of(markers)),
      patrols(patrols_of(markers)) {
    for (std::uint32_t i = 0; i < markers.size(); ++i) {
        if (!markers[i].name.empty()) marker_by_name_[{markers[i].kind, markers[i].name}] = i;
    }
    for (const Fixture& fixture : collision.fixtures())
        fixture_by_marker_.emplace(fixture.marker,
                                   static_cast<FixtureId>(fixture_by_marker_.size()));
}

Level::Level(LevelFile file, LevelId id, const Content& content, Faults& faults)
    : Level(decode_level(file.baked), file.baked) {
    resolve_copied_definitions(markers, content);
    for (const auto& [marker, message] : faults_against_pack(markers, nav, content)) {
        faults.add(marker < file.marker_places.size() ? file.marker_places[marker]
                                                      : SourceLocation{file.name},
                   message);
    }
    if (id) scripts = bind_scripts(*this, *id, content, faults);
}

std::optional<std::uint32_t> Level::find_marker(std::string_view kind,
                                                std::string_view name) const {
    const auto found = marker_by_name_.find({std::string{kind}, std::string{name}});
    return found == marker_by_name_.end() ? std::nullopt : std::optional{found->second};
}

FixtureId Level::find_fixture(std::string_view kind, std::string_view name) const {
    return fixture_of(find_marker(kind, name).value_or(0));
}

FixtureId Level::fixture_of(std::uint32_t marker) const {
    return fixture_by_marker_.at(marker);
}

}  // namespace sortie
