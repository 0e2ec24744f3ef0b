#include "server/result_json.hpp"

#include "server/script_json.hpp"

namespace sortie {
namespace {

Json params_json(const MatchResult& result, const Content& content) {
    Json object = Json::object();
    for (const Bytes& bytes : result.params) {
        const std::string_view param = as_text(bytes);
        const std::size_t equals = param.find('=');
        const auto id = content.variable.find(param.substr(0, equals));
        // A saved game may hold anything here.
        if (!id || equals == std::string_view::npos) continue;
        const ValueType type = content.variable[*id].holds.value;
        if (const auto value = value_from_text(param.substr(equals + 1), type))
            object[content.variable.name(*id)] = value_json(*value, type);
    }
    return object;
}

}  // namespace

Json result_json(const MatchResult& result) {
    static const Content no_content;
    const Content& content = result.campaign ? result.campaign->content : no_content;
    Json json = to_json_value(result.score);
    json.update({{"match", result.match.empty() ? Json{} : Json(result.match)},
                 {"seconds", result.seconds},
                 {"seed", result.seed},
                 {"level", to_json_value(result.level)},
                 {"difficulty", to_json_value(result.difficulty)},
                 {"autoplay", result.roster.by_autoplay},
                 {"operator", result.roster.by_operator},
                 {"difficulty_changed", result.roster.difficulty_changed},
                 {"resumed", result.resumed},
                 {"recovered", result.recovered},
                 {"players_left_out", result.roster.displaced},
                 {"variables", variables_json(result.variables, Scope::match, content)},
                 {"params", params_json(result, content)}});
    json["winner"] =
        result.score.winner ? Json(faction_names(content).at(result.score.winner.raw)) : Json{};
    Json& players = json["players"] = Json::array();
    for (const PlayerRecord& player : result.roster.players) {
        Json& entry = players.emplace_back(to_json_value(player));
        entry["id"] = player.id.empty() ? Json{} : Json(as_text(player.id));
        entry.erase("generation");
        entry["perks"] = Json::object();
        for (const TimedStatus& perk : player.perks.list)
            entry["perks"][std::string{name_of_status(perk.status, content.status)}] = perk.stacks;
        entry["name"] = as_text(player.name);
        entry["loadout"] = player.loadout ? Json(content.loadout.name(*player.loadout)) : Json{};
        entry["variables"] = variables_json(player.variables, Scope::player, content);
    }
    return json;
}

}  // namespace sortie
