#include "tools/viewer/host/marks.hpp"

#include "shared/core/text.hpp"

namespace sortie::viewer {

/// The last roster has everyone who ever played. If the end is damaged, an earlier one must do.
void Marks::read_roster() {
    ReplayReader& reader = replay_.reader();
    for (const Tick tick : {reader.last_tick(), reader.first_tick() + 1}) {
        try {
            roster_ = reader.match_at(tick).world().roster;
            return;
        } catch (const std::exception&) {
            continue;
        }
    }
}

/// Adds the "name" of a player. An agent's row has only a seat, which several may have held.
Json Marks::named(Json who) const {
    const auto seat = who.at("seat").get<std::uint8_t>();
    const RecordKey key = who.value("record", RecordKey{0});
    std::vector<std::string> names;
    for (std::size_t index = 0; seat != no_seat && index < roster_.players.size(); ++index) {
        const PlayerRecord& player = roster_.players[index];
        if (key != 0 ? roster_.key_of(index) == key : player.seat == seat)
            names.push_back(player.shown_name());
    }
    who["name"] = names.size() == 1 ? printable(names[0]) : "";
    return who;
}

void Marks::note_cue(const Json& tick, const Json& cue) {
    const std::string kind = cue.at("kind");
    constexpr std::array story{"checkpoint", "objective", "restarted", "level_entered"};
    if (std::ranges::count(story, kind) > 0) add({{"tick", tick}, {"kind", kind}});
    if (kind != "downed" || cue.at("body").is_null()) return;

    const auto who = [&](const Json& row) {
        if (row.is_null()) return Json{};
        const Json& status = row.at("status");
        return named({{"entity", row.at("id")},
                      {"def", status.at("def")},
                      {"team", status.at("team")},
                      {"seat", status.at("seat")}});
    };
    const Json victim = who(cue["body"]);
    if (victim.at("team") != "players" || list_.size() - kills_ == most) return;
    downed_at_[victim.at("entity").get<std::uint32_t>()] = tick.get<Tick>();
    add({{"tick", tick},
         {"kind", "down"},
         {"victim", victim},
         {"killer", who(cue.at("dealer"))},
         {"position", cue.at("position")}});
}

void Marks::note_death(const Json& tick, const Json& death) {
    const Json& victim = death.at("victim");
    Json mark{{"tick", tick},
              {"kind", victim.at("team") == "players" ? "loss" : "kill"},
              {"victim", named(victim)},
              {"killer", named(death.at("killer"))},
              {"cause", death.at("cause")}};
    if (!death.at("body").is_null()) mark["position"] = death["body"].at("position");
    const auto down = downed_at_.find(victim.at("entity").get<std::uint32_t>());
    if (down != downed_at_.end() && death["cause"] == "bleeding") mark["downed_at"] = down->second;
    add(std::move(mark));
}

void Marks::add(Json mark) {
    const bool is_kill = mark["kind"] == "kill";
    if ((is_kill ? kills_ : list_.size() - kills_) == most) return;
    kills_ += is_kill ? 1 : 0;
    list_.push_back(std::move(mark));
}

void Marks::read_on() {
    if (complete()) return;
    const std::size_t chunk = next_chunk_++;
    if (chunk == 0 && replay_.reader().can_simulate()) read_roster();
    try {
        Json events = chronicle_.read(chunk);
        for (const Json& row : events["events.cues"]) note_cue(row.at("tick"), row.at("event"));
        for (const Json& row : events["events.deaths"]) note_death(row.at("tick"), row.at("event"));
        for (const Json& row : events["events.waves"])
            add({{"tick", row.at("tick")}, {"kind", "wave"}});
        for (const Json& row : events["events.endings"])
            add({{"tick", row.at("tick")}, {"kind", row.at("event").get<std::string>()}});
    } catch (const std::exception&) {
        const Tick before =
            chunk == 0 ? replay_.reader().first_tick() : chronicle_.chunks()[chunk - 1].tick;
        add({{"tick", before + 1}, {"kind", "damage"}});
    }
}

}  // namespace sortie::viewer
