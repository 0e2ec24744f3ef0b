#include "server/room_state.hpp"

#include "shared/core/parse_json.hpp"

namespace sortie {
namespace {

constexpr int room_format_version = 1;

Json claim_json(const Seating::Claim& claim) {
    return {{"keys", claim.keys},
            {"player_id", claim.player_id},
            {"name", to_json_value(claim.name)},
            {"connected", claim.session != 0 || claim.awaited}};
}

Seating::Claim claim_from(const Json& json) {
    Seating::Claim claim{.played = Seating::long_established};
    json.at("keys").get_to(claim.keys);
    json.at("player_id").get_to(claim.player_id);
    json.at("connected").get_to(claim.awaited);
    if (!json.at("name").is_null()) claim.name = json.at("name").get<std::string>();
    if (claim.keys.size() > Seating::most_keys) throw InputError{"a seat has too many keys"};
    return claim;
}

RoomState room_from(const Json& json) {
    require_format(json, room_format_version);
    const Json& seats = json.at("seats");
    if (std::cmp_greater(seats.size(), max_seats)) throw InputError{"it has too many seats"};
    RoomState state{.seating = Seating{static_cast<int>(seats.size())}};
    json.at("name").get_to(state.name);
    json.at("ip").get_to(state.server.ip);
    json.at("port").get_to(state.server.port);
    state.recoveries = json.at("recoveries").get<std::uint8_t>();
    if (!json.at("request").is_null()) state.request = read_match_request(json.at("request"));
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
        if (!seats.at(seat).is_null()) state.seating[seat] = claim_from(seats.at(seat));
    }
    return state;
}

}  // namespace

std::string room_state_text(const RoomState& state) {
    Json seats = Json::array();
    for (std::size_t seat = 0; seat < state.seating.size(); ++seat) {
        const std::optional<Seating::Claim>& claim = state.seating[seat];
        seats.push_back(claim ? claim_json(*claim) : Json{});
    }
    return one_line({{"format_version", room_format_version},
                     {"name", state.name},
                     {"request", state.request ? match_request_json(*state.request) : Json{}},
                     {"seats", seats},
                     {"ip", state.server.ip},
                     {"port", state.server.port},
                     {"recoveries", state.recoveries}}) +
           '\n';
}

RoomState read_room_state(std::string_view text) {
    try {
        return room_from(parse_json(text));
    } catch (const Json::exception& error) {
        throw InputError{"{}", error.what()};
    }
}

}  // namespace sortie
