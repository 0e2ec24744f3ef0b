#pragma once

#include "shared/client/round.hpp"

namespace sortie {

/// Chooses among a bot's abilities by the scores that a brain would give them.
class BotAbilities {
public:
    /// Presses the button of the best, if the bot has just looked round, and aims the cast.
    void play(const Round& round, std::span<const SeenAgent> agents, const SeenAgent* target,
              bool just_looked, Controls& controls);

private:
    float last_health_ = 0;
    float recent_damage_ = 0;
};

}  // namespace sortie
