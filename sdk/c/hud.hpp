#pragma once

#include <map>

#include "sdk/c/scene.hpp"
#include "sdk/c/values.hpp"

namespace sortie::c_api {

/// What a HUD and a scoreboard show. Its text points into `texts`, and the scene's content.
struct Hud {
    Hud() = default;
    explicit Hud(const Scene& scene);

    sortie_status status{.why_closed = "",
                         .level = "",
                         .objective = "",
                         .narration = "",
                         .weapon = "",
                         .seat = -1,
                         .faction = "",
                         .winner = "",
                         .player = -1};
    std::vector<sortie_player> players;
    std::vector<sortie_slot> slots;
    std::vector<sortie_ability> abilities;
    std::map<std::uint32_t, std::vector<sortie_effect>> effects;  ///< The key is an agent's id.
    std::vector<sortie_objective> objectives;
    std::vector<sortie_button> buttons;
    Texts texts;
};

}  // namespace sortie::c_api
