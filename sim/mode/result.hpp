#pragma once

#include <optional>
#include <string>

#include "sim/match.hpp"

namespace sortie {

/// How a match went. All of it follows from the world, but for how the match was hosted.
struct MatchResult {
    Score score;
    Roster roster;
    double seconds = 0;
    std::uint64_t seed = 0;
    std::optional<std::string> level;
    std::optional<std::string> difficulty;
    bool resumed = false;
    Variables variables;
    std::vector<Bytes> params;
    /// This names the variables. It is null only in a result that no match gave.
    std::shared_ptr<const Campaign> campaign;
    // A server or a replay knows these two, and the match does not.
    std::string match;
    bool recovered = false;
};

inline MatchResult result_of(const Match& match) {
    const World& world = match.world();
    const Content& content = match.content();
    MatchResult result{world.score, world.roster,
                       static_cast<double>(world.score.ticks) / content.match.tick_rate,
                       world.run.seed};
    if (world.run.level) result.level = content.level.name(*world.run.level);
    if (world.run.difficulty) result.difficulty = content.difficulty.name(*world.run.difficulty);
    for (const Seat& seat : world.seats.list) {
        const RecordKey key =
            seat.control == Control::empty ? seat.left_by : world.roster.key_of(seat.record);
        if (PlayerRecord* player = result.roster.find(key)) player->loadout = seat.loadout;
    }
    result.resumed = match.resumed();
    result.variables = world.scripts.variables;
    result.params = world.run.params;
    result.campaign = match.stage()->campaign;
    return result;
}

}  // namespace sortie
