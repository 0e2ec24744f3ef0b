#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "sim/campaign/level.hpp"

namespace sortie {

/// A pack's content and its levels, for every match and thread to share. All of it is read from
/// the assets themselves, so a replay cannot hold anything other than was played.
class Campaign {
public:
    /// Throws InputError.
    using LevelSource = std::function<LevelFile(LevelId id, const Content& content)>;

    /// Throws InputError.
    Campaign(Bytes encoded_pack, LevelSource source);

    /// Loads a level when it is first needed. Throws InputError.
    const Level& level(LevelId id) const;
    /// Lists the levels that a match could reach from this one, itself included.
    std::vector<LevelId> levels_from(LevelId id) const;

    const Asset pack;
    const Content content;

private:
    LevelSource source_;
    mutable std::mutex mutex_;
    mutable std::map<std::uint16_t, std::unique_ptr<const Level>> levels_;
};

}  // namespace sortie
