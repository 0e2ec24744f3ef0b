#include "sim/stage.hpp"

namespace sortie {
namespace {

/// Each is its own marker, and then its waypoints in the order written.
std::vector<std::vector<Vec3>> patrols_of(std::span<const Marker> markers) {
    std::vector<std::vector<Vec3>> patrols;
    std::map<std::string_view, std::size_t> by_name;
    for (const Marker& marker : markers) {
        if (marker.kind != "patrol") continue;
        by_name[marker.name] = patrols.size();
        patrols.push_back({marker.position});
    }
    for (const Marker& marker : markers) {
        const auto patrol = marker.kind == "waypoint" ? by_name.find(marker.group) : by_name.end();
        if (patrol != by_name.end()) patrols[patrol->second].push_back(marker.position);
    }
    return patrols;
}

}  // namespace

Stage::Stage(Bytes encoded_pack, Bytes baked_level)
    : Stage(decode_level(baked_level), encoded_pack, baked_level) {}

Stage::Stage(BakedLevel decoded, Bytes& encoded_pack, Bytes& baked_level)
    : pack(std::move(encoded_pack)),
      level(std::move(baked_level)),
      content(read_content(decode_pack(pack.bytes))),
      markers(std::move(decoded.markers)),
      collision(std::move(decoded.collision)),
      ladders(ladders_of(markers, collision)),
      nav(decoded, ladders),
      air(std::move(decoded.air)),
      lamps(lamps_of(markers)),
      patrols(patrols_of(markers)) {}

}  // namespace sortie
