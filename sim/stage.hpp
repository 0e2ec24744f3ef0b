#pragma once

#include <memory>

#include "sim/campaign/campaign.hpp"

namespace sortie {

/// One level of a campaign, with all that a step reads. It is cheap to copy, and each match has
/// a copy in which its own doors are shut and its own movers are under way.
struct Stage {
    // Both constructors throw InputError.
    Stage(std::shared_ptr<const Campaign> whole, LevelId level_id);
    /// Makes a stage of a level from outside the pack.
    Stage(Bytes encoded_pack, Bytes baked_level);

    std::shared_ptr<const Campaign> campaign;
    LevelId id;
    const Level& map = campaign->level(id);
    const Level& place = map;  ///< This is the released name of `map`.

    const Asset& pack = campaign->pack;
    const Asset& level = map.asset;
    const Content& content = campaign->content;
    const std::vector<Marker>& markers = map.markers;
    const std::vector<Ladder>& ladders = map.ladders;
    const NavMesh& nav = map.nav;
    const AirGraph& air = map.air;
    const std::vector<LightSource>& lamps = map.lamps;
    Collision collision = map.collision;

    Terrain terrain() const { return {collision, ladders, map.pads}; }
};

}  // namespace sortie
