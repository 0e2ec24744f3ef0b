#pragma once

#include <deque>
#include <memory>

#include "shared/core/digest.hpp"
#include "shared/level/collision.hpp"
#include "shared/level/ladders.hpp"
#include "shared/rules/content.hpp"

namespace sortie {

struct ClientLevel {
    explicit ClientLevel(BakedLevel level)
        : baked(std::move(level)),
          collision(baked.collision, fixtures_of(baked.markers)),
          ladders(ladders_of(baked.markers, collision)),
          pads(jump_pads_of(baked.markers)),
          kill_zones(kill_zones_of(baked.markers)) {}

    BakedLevel baked;
    Collision collision;
    std::vector<Ladder> ladders;
    std::vector<JumpPad> pads;
    std::vector<Zone> kill_zones;
};

/// The packs and levels that a program has, by digest. A client downloads only what is not here,
/// and adds it. Clients on one thread may share a library. It keeps the last few of each kind.
class AssetLibrary {
public:
    static constexpr std::size_t capacity = 8;

    // These throw InputError.
    void add_pack(const Bytes& encoded_pack);
    void add_level(const Bytes& baked_level);

    // These give null if the library lacks the asset.
    std::shared_ptr<const Content> pack(const Digest& digest) const;
    std::shared_ptr<const ClientLevel> level(const Digest& digest) const;

private:
    std::deque<std::pair<Digest, std::shared_ptr<const Content>>> packs_;
    std::deque<std::pair<Digest, std::shared_ptr<const ClientLevel>>> levels_;
};

}  // namespace sortie
