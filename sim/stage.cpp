#include "sim/stage.hpp"

namespace sortie {

Stage::Stage(std::shared_ptr<const Campaign> whole, LevelId level_id)
    : campaign(std::move(whole)), id(level_id) {}

Stage::Stage(Bytes encoded_pack, Bytes baked_level)
    : Stage(std::make_shared<Campaign>(
                std::move(encoded_pack),
                [baked = std::move(baked_level)](LevelId /*id*/, const Content& /*content*/) {
                    return LevelFile{baked};
                }),
            LevelId{}) {}

}  // namespace sortie
