#include "server/match_request.hpp"

#include "server/json_keys.hpp"
#include "shared/net/transport/plain_text.hpp"
#include "shared/net/transport/token.hpp"

namespace sortie {
namespace {

/// Gives null for a key that is absent or null.
const Json* given(const Json& object, const char* key) {
    const auto found = object.find(key);
    return found == object.end() || found->is_null() ? nullptr : &*found;
}

bool is_line(const Json& value, std::size_t most_bytes) {
    return value.is_string() && is_plain_text(value.get_ref<const std::string&>(), most_bytes);
}

std::optional<std::string> line_at(const Json& object, const char* key, std::size_t most_bytes) {
    const Json* value = given(object, key);
    if (!value) return std::nullopt;
    if (!is_line(*value, most_bytes))
        throw InputError{"'{}' must be one line of text, of at most {} bytes", key, most_bytes};
    return value->get<std::string>();
}

template <class Number>
std::optional<Number> whole_at(const Json& object, const char* key, Number least, Number most) {
    const Json* value = given(object, key);
    if (!value) return std::nullopt;
    if (!value->is_number_unsigned() || std::cmp_less(value->get<std::uint64_t>(), least) ||
        std::cmp_greater(value->get<std::uint64_t>(), most))
        throw InputError{"'{}' must be a whole number from {} to {}", key, least, most};
    return value->get<Number>();
}

std::set<std::string> players_in(const Json& object) {
    const Json* list = given(object, "players");
    if (!list) return {};
    const auto is_id = [](const Json& id) {
        return is_line(id, max_player_id_bytes) && !id.get_ref<const std::string&>().empty();
    };
    if (!list->is_array() || list->empty() || list->size() > MatchRequest::most_players ||
        !std::ranges::all_of(*list, is_id))
        throw InputError{"'players' must be a list of 1 to {} ids, each text of 1 to {} bytes",
                         MatchRequest::most_players, max_player_id_bytes};
    return list->get<std::set<std::string>>();
}

std::map<std::string, Json> params_in(const Json& object) {
    const Json* values = given(object, "params");
    if (!values) return {};
    if (!values->is_object() || values->size() > max_params)
        throw InputError{"'params' must be an object with at most {} keys", max_params};
    std::map<std::string, Json> params;
    for (const auto& entry : values->items()) params.emplace(entry.key(), entry.value());
    return params;
}

/// Writes a value as --param takes it. That reader then judges it.
std::string param_text(const Json& value, ValueType type) {
    if (value.is_string()) return value.get<std::string>();
    if (value.is_number() || value.is_boolean()) return value.dump();
    if (!value.is_array() || (type.list == 0 && type.type != DatumType::position))
        throw InputError{"it must be {}", type.describe()};
    const char separator = type.list > 0 ? ',' : ';';
    std::string text;
    for (std::size_t index = 0; index < value.size(); ++index) {
        const std::string item =
            param_text(value[index], {type.list > 0 ? type.type : DatumType::number});
        if (item.find(separator) != std::string::npos)
            throw InputError{"an item of a list cannot hold '{}'", separator};
        if (index > 0) text += separator;
        text += item;
    }
    return text;
}

template <class Action>
auto naming_key(std::string_view key, const Action& action) {
    try {
        return action();
    } catch (const InputError& error) {
        throw InputError{"'{}': {}", key, error.what()};
    }
}

void set_param(MatchSetup& setup, const std::string& name, const Json& value,
               const Content& content) {
    const ValueType type = content.variable[content.variable.require(name, "variable")].holds.value;
    const std::string param =
        name + '=' + naming_key(name, [&] { return param_text(value, type); });
    std::erase_if(setup.params,
                  [&](const std::string& usual) { return usual.starts_with(name + '='); });
    if (param.size() > max_param_bytes || setup.params.size() == max_params)
        throw InputError{"a match takes {} params, of {} bytes each", max_params, max_param_bytes};
    Variables{}.set_param(param, content);
    setup.params.push_back(param);
}

}  // namespace

MatchRequest read_match_request(const Json& object) {
    constexpr std::size_t longest_name = 255;
    if (!object.is_object()) throw InputError{"it must be a JSON object"};
    allow_keys(object,
               {"name", "level", "difficulty", "seed", "seats", "params", "players", "on_end"});
    const Json* on_end = given(object, "on_end");
    if (on_end != nullptr && *on_end != "close" && *on_end != "restart")
        throw InputError{R"('on_end' must be "close" or "restart")"};
    MatchRequest request;
    request.name = line_at(object, "name", max_match_name_bytes).value_or("");
    request.level = line_at(object, "level", longest_name);
    request.difficulty = line_at(object, "difficulty", longest_name);
    request.seed =
        whole_at<std::uint64_t>(object, "seed", 0, std::numeric_limits<std::uint64_t>::max());
    request.seats = whole_at<int>(object, "seats", 1, max_seats);
    request.params = params_in(object);
    request.players = players_in(object);
    request.restarts = on_end != nullptr && *on_end == "restart";
    return request;
}

Match make_requested_match(const MatchRequest& request, const std::shared_ptr<const Stage>& usual,
                           MatchSetup setup) {
    const Content& content = usual->content;
    std::shared_ptr<const Stage> stage = usual;
    if (request.level) {
        stage = naming_key("level", [&, &name = *request.level] {
            return std::make_shared<Stage>(usual->campaign,
                                           LevelId::of(content.level.require(name, "level")));
        });
    }
    if (request.difficulty) {
        setup.difficulty = naming_key("difficulty", [&, &name = *request.difficulty] {
            return MaybeId<DifficultyDef>::of(content.difficulty.require(name, "difficulty"));
        });
    }
    for (const auto& param : request.params)
        naming_key("params", [&] { set_param(setup, param.first, param.second, content); });
    setup.seed = request.seed.value_or(setup.seed);
    setup.seats = request.seats.value_or(setup.seats);
    return {stage, setup};
}

Json match_request_json(const MatchRequest& request) {
    Json params = Json::object();
    for (const auto& [name, value] : request.params) params[name] = value;
    return {{"name", request.name},
            {"level", to_json_value(request.level)},
            {"difficulty", to_json_value(request.difficulty)},
            {"seed", to_json_value(request.seed)},
            {"seats", to_json_value(request.seats)},
            {"params", params},
            {"players", request.players.empty() ? Json{} : Json(request.players)},
            {"on_end", request.restarts ? "restart" : "close"}};
}

}  // namespace sortie
