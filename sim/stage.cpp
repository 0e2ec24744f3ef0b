#include "sim/stage.hpp"

namespace sortie {

Stage::Stage(Bytes encoded_pack, Bytes baked_level)
    : Stage(decode_level(baked_level), encoded_pack, baked_level) {}

Stage::Stage(BakedLevel decoded, Bytes& encoded_pack, Bytes& baked_level)
    : pack(std::move(encoded_pack)),
      level(std::move(baked_level)),
      content(read_content(decode_pack(pack.bytes))),
      markers(std::move(decoded.markers)),
      collision(std::move(decoded.collision)),
      ladders(ladders_of(markers, collision)),
      nav(decoded, ladders) {}

}  // namespace sortie
