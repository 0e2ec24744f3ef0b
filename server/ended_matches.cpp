#include "server/ended_matches.hpp"

#include <algorithm>

#include "server/match_json.hpp"

namespace sortie {

Json EndedMatch::json() const {
    Json match = Json::parse(text);
    match["replay"] = replay_json(replay);
    return match;
}

void EndedMatches::add(Room& room, RoomEnd cause, Time now) {
    Json match = match_json(room, now);
    match["state"] = "ended";
    match["ended_by"] = name_of(cause);
    match["result"] = cause == RoomEnd::fault ? Json{} : room.game().result();
    if (list_.size() == most) list_.pop_front();
    list_.push_back({++added_, room.name(), room.request(), now, cause,
                     room.match().world().score.outcome, one_line(match), room.game().replay()});
}

void EndedMatches::expire(Time now) {
    while (!list_.empty() && now - list_.front().ended >= kept_for) list_.pop_front();
}

const EndedMatch* EndedMatches::find(std::string_view name) const {
    const auto found = std::ranges::find(list_.rbegin(), list_.rend(), name, &EndedMatch::name);
    return name.empty() || found == list_.rend() ? nullptr : &*found;
}

}  // namespace sortie
