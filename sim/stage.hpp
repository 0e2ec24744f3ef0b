#pragma once

#include <memory>

#include "sim/campaign/campaign.hpp"

namespace sortie {

/// One level of a campaign, with all that a step reads. It is cheap to copy, and each match has
/// a copy in which its own doors are shut.
struct Stage {
    // Both throw InputError.
    Stage(std::shared_ptr<const Campaign> whole, LevelId level_id);
    /// With a level from outside the pack.
    Stage(Bytes encoded_pack, Bytes baked_level);

    std::shared_ptr<const Campaign> campaign;
    LevelId id;
    const Level& place = campaign->level(id);

    const Asset& pack = campaign->pack;
    const Asset& level = place.asset;
    const Content& content = campaign->content;
    const std::vector<Marker>& markers = place.markers;
    const std::vector<Ladder>& ladders = place.ladders;
    const NavMesh& nav = place.nav;
    const AirGraph& air = place.air;
    const std::vector<Lamp>& lamps = place.lamps;
    Collision collision = place.collision;

    Terrain terrain() const { return {collision, ladders}; }
};

}  // namespace sortie
