#include "shared/level/fixtures.hpp"

namespace sortie {

namespace {

Fixture fixture_of(const Marker& marker, FixtureKind kind, std::uint32_t index) {
    Fixture fixture{kind, index, Volume::of(marker), marker.mesh};
    if (fixture.box.size == Vec3{})
        fixture.box.size = {marker.radius > 0 ? 2 * marker.radius : 3,
                            marker.height > 0 ? marker.height : 3, 0.2F};
    if (fixture.shape.triangles.empty()) fixture.shape = fixture.box.mesh();
    if (marker.to) fixture.travel = *marker.to - marker.position;

    const auto& drives = enum_names<Drive>;
    if (const auto drive = std::ranges::find(drives, marker.drive); drive != drives.end()) {
        fixture.drive = static_cast<Drive>(drive - drives.begin());
    } else if (kind == FixtureKind::mover) {
        fixture.drive = Drive::loop;
    }
    if (marker.speed > 0) fixture.speed = marker.speed;
    if (marker.wait > 0) fixture.wait = marker.wait;
    if (marker.health > 0) fixture.health = marker.health;
    return fixture;
}

}  // namespace

float Motion::along(double tick, float track_length) const {
    const Leg& leg = tick >= static_cast<double>(last.start) ? last : previous;
    const double moved = std::max(tick - static_cast<double>(leg.start), 0.0) * stride;
    const double place = leg.from + (leg.outward ? moved : -moved);
    // NaN fails the comparison, and so stays at the start.
    return place > 0 ? static_cast<float>(std::min<double>(place, track_length)) : 0;
}

void Motion::send(bool outward, Tick start, Tick now, float track_length) {
    // A leg that has not yet taken it anywhere is simply replaced.
    if (last.start >= now) last = previous;
    const float from = along(static_cast<double>(start), track_length);
    previous = std::exchange(last, {start, from, outward});
}

std::vector<Fixture> fixtures_of(std::span<const Marker> markers) {
    std::vector<Fixture> fixtures;
    for (const FixtureKind kind : {FixtureKind::door, FixtureKind::wall, FixtureKind::mover}) {
        for (std::uint32_t index = 0; index < markers.size(); ++index) {
            if (markers[index].kind == name_of(kind))
                fixtures.push_back(fixture_of(markers[index], kind, index));
        }
    }
    return fixtures;
}

std::vector<Door> doors_of(std::span<const Marker> markers) {
    std::vector<Door> doors;
    for (const Marker& marker : markers) {
        if (marker.kind != "door") continue;
        const Volume box = fixture_of(marker, FixtureKind::door, 0).box;
        doors.push_back({box.foot, box.facing, box.size.x / 2, box.size.y});
    }
    return doors;
}

}  // namespace sortie
