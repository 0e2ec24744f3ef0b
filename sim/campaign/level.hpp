#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "shared/core/digest.hpp"
#include "shared/level/collision.hpp"
#include "shared/level/ladders.hpp"
#include "shared/nav/nav_mesh.hpp"
#include "shared/rules/content.hpp"
#include "shared/rules/maybe_id.hpp"
#include "sim/campaign/bound_scripts.hpp"
#include "sim/campaign/lights.hpp"
#include "sim/released_names.hpp"

namespace sortie {

/// The id is null for a level from outside the pack, which has no scripts.
using LevelId = MaybeId<LevelDef>;

/// A pack or a baked level in the form that replays embed and clients download.
struct Asset {
    explicit Asset(Bytes contents) : bytes(std::move(contents)), digest(digest_of({bytes})) {}

    Bytes bytes;
    Digest digest;
};

struct LevelFile {
    Bytes baked;
    std::string name = "the level";
    /// This holds where each marker was written, or is empty if that is not known.
    std::vector<SourceLocation> marker_places;
};

struct Patrol {
    std::string name;
    /// The patrol's own marker is first, and the others follow as written.
    std::vector<Vec3> waypoints;
};

/// A level, ready to be played. It never changes, so matches share one.
struct Level {
    /// Adds a fault for each marker and script that does not suit the other, or the pack. Throws
    /// InputError if the file is damaged.
    Level(LevelFile file, LevelId id, const Content& content, Faults& faults);

    /// Returns the marker's index, if there is such a marker.
    std::optional<std::uint32_t> find_marker(std::string_view kind, std::string_view name) const;
    /// The marker must exist, and be a door, a wall or a mover.
    FixtureId find_fixture(std::string_view kind, std::string_view name) const;
    FixtureId fixture_of(std::uint32_t marker) const;
    /// This is kept for programs of release 1.
    std::size_t door_number(std::string_view name) const { return find_fixture("door", name); }

    Asset asset;
    std::vector<Marker> markers;
    std::vector<Door> doors;
    Collision collision;
    std::vector<Ladder> ladders;
    std::vector<JumpPad> pads;
    std::vector<Zone> kill_zones;
    NavMesh nav;
    AirGraph air;
    std::vector<LightSource> lamps;
    std::vector<Patrol> patrols;
    BoundScripts scripts;

private:
    Level(BakedLevel decoded, Bytes& baked);

    std::map<std::pair<std::string, std::string>, std::uint32_t> marker_by_name_;
    std::map<std::uint32_t, FixtureId> fixture_by_marker_;
};

}  // namespace sortie
