#pragma once

#include "shared/core/digest.hpp"
#include "shared/level/collision.hpp"
#include "shared/level/ladders.hpp"
#include "shared/nav/nav_mesh.hpp"
#include "shared/rules/content.hpp"
#include "sim/senses/lights.hpp"

namespace sortie {

/// A pack or a baked level in the form that replays embed and clients download.
struct Asset {
    explicit Asset(Bytes contents) : bytes(std::move(contents)), digest(digest_of({bytes})) {}

    Bytes bytes;
    Digest digest;
};

/// The content and the level that a match is played on. It never changes, so matches share one.
/// It is read from the assets themselves, so a replay cannot hold anything other than was played.
struct Stage {
    /// Throws InputError.
    Stage(Bytes encoded_pack, Bytes baked_level);

    Asset pack;
    Asset level;
    Content content;
    std::vector<Marker> markers;
    Collision collision;
    std::vector<Ladder> ladders;
    NavMesh nav;
    AirGraph air;
    std::vector<Lamp> lamps;
    std::vector<std::vector<Vec3>> patrols;

    Terrain terrain() const { return {collision, ladders}; }

private:
    Stage(BakedLevel decoded, Bytes& encoded_pack, Bytes& baked_level);
};

}  // namespace sortie
