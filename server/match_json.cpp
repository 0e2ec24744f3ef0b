#include "server/match_json.hpp"

#include "sim/mode/result.hpp"

namespace sortie {

Json client_json(SessionId id, const ClientSession& client, Time now) {
    return {{"session", id},
            {"name", client.name()},
            {"player_id", client.player_id()},
            {"seat", client.seat() == no_seat ? Json{} : Json(client.seat())},
            {"playing", client.ticks_played() > 0},
            {"address", to_string(client.connection().peer())},
            {"rtt_ms",
             std::chrono::duration<double, std::milli>{client.connection().rtt().smoothed}.count()},
            {"seconds", std::chrono::floor<std::chrono::seconds>(now - client.joined()).count()}};
}

Json replay_json(const std::shared_ptr<Storage::Replay>& replay) {
    const std::string name = replay ? Storage::file_name(*replay) : "";
    return name.empty() ? Json{} : Json(name);
}

Json match_json(Room& room, Time now) {
    const World& world = room.match().world();
    const MatchResult result = result_of(room.match());
    const std::optional<MatchRequest>& request = room.request();
    Json players = Json::array();
    for (const auto& [id, client] : room.clients()) players.push_back(client_json(id, client, now));
    return {{"match", room.number()},
            {"name", room.name()},
            {"state", room.is_waiting() || world.now == world.run.began ? "waiting" : "running"},
            {"seed", result.seed},
            {"level", to_json_value(result.level)},
            {"difficulty", to_json_value(result.difficulty)},
            {"seats", room.seating().size()},
            {"on_end", !request || request->restarts ? "restart" : "close"},
            {"tick", world.now},
            {"outcome", name_of(result.score.outcome)},
            {"replay", replay_json(room.game().replay())},
            {"players", players}};
}

}  // namespace sortie
