#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "sim/match.hpp"
#include "sim/replay/chunks.hpp"

namespace sortie {

/// Why this build cannot simulate the match, if it cannot.
std::optional<std::string> incompatibility_of(const StartChunk& start);

/// The pack and the levels that a file holds. Everything throws InputError.
class EmbeddedGame {
public:
    /// All the levels of one file together.
    static constexpr std::size_t most_level_bytes = std::size_t{1} << 30U;

    explicit EmbeddedGame(const StartChunk& start);

    void add(LevelChunk level);
    const std::shared_ptr<const Campaign>& campaign() const { return campaign_; }

    /// From the seed.
    Match begin(const StartChunk& start) const;
    /// From a world that a stranger may have made.
    Match continue_from(World world) const;

private:
    std::shared_ptr<std::map<std::uint16_t, Bytes>> levels_ =
        std::make_shared<std::map<std::uint16_t, Bytes>>();
    std::size_t level_bytes_ = 0;
    std::shared_ptr<const Campaign> campaign_;
};

/// Steps a match that came from a file. A world that lacks a row gives an InputError.
void step_warily(Match& match, std::span<const Command> commands);

}  // namespace sortie
