#include "server/result_json.hpp"

namespace sortie {

Json result_json(const MatchResult& result) {
    Json json = to_json_value(result.score);
    json.update({{"seconds", result.seconds},
                 {"seed", result.seed},
                 {"level", to_json_value(result.level)},
                 {"difficulty", to_json_value(result.difficulty)},
                 {"autoplay", result.roster.by_autoplay},
                 {"operator", result.roster.by_operator},
                 {"difficulty_changed", result.roster.difficulty_changed},
                 {"resumed", result.resumed},
                 {"players_left_out", result.roster.displaced}});
    Json& players = json["players"] = Json::array();
    for (const PlayerRecord& player : result.roster.players) {
        Json& entry = players.emplace_back(to_json_value(player));
        entry["id"] = player.id.empty() ? Json{} : Json(as_text(player.id));
        entry.erase("generation");
        entry["name"] = as_text(player.name);
    }
    return json;
}

}  // namespace sortie
