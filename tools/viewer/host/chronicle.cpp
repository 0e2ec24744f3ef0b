#include "tools/viewer/host/chronicle.hpp"

#include "tools/viewer/host/frames.hpp"

namespace sortie::viewer {
namespace {

constexpr std::array shown_events{"events.hits",  "events.deaths", "events.waves",
                                  "events.tells", "events.cues",   "events.endings"};

ColumnTable take_agents(std::vector<ColumnTable>& tables) {
    const auto found = std::ranges::find(tables, "agents", &ColumnTable::name);
    return found == tables.end() ? ColumnTable{} : std::exchange(*found, {});
}

}  // namespace

Chronicle::Chronicle(OpenReplay& replay)
    : replay_(replay),
      chunks_(replay.reader().places(ChunkKind::ticks)),
      json_(ViewTrack::layout(), replay.content()) {}

/// Only that row becomes JSON, since a chunk may hold very many.
Json Chronicle::last_row(const ColumnTable& agents, const Json& id, Tick tick) const {
    const Column* ids = agents.find("id.item");
    const Column* ticks = agents.find("tick");
    if (!ids || !ticks) return nullptr;
    const auto wanted = id.get<std::uint64_t>();
    for (std::size_t row = std::min(ids->size(), ticks->size()); row-- > 0;) {
        const auto seen_at = static_cast<Tick>(ticks->bits(row));
        if (ids->bits(row) != wanted || seen_at > tick) continue;
        ColumnTable one{agents.name};
        for (const Column& column : agents.columns) {
            const std::size_t at = column.size() == ids->size() ? row : 0;
            if (at >= column.size()) return nullptr;
            const ByteView value = ByteView{column.values}.subspan(at * column.width());
            one.columns.push_back(
                {column.name, column.type, to_bytes(value.first(column.width()))});
        }
        return json_({one}).at(agents.name).at(0);
    }
    return nullptr;
}

ColumnTable Chronicle::agents_of(std::size_t chunk) {
    try {
        std::vector<ColumnTable> tables = replay_.reader().view(chunks_[chunk]);
        return take_agents(tables);
    } catch (const InputError&) {
        return {};  // The damage is told of when that chunk itself is read.
    }
}

Json Chronicle::read(std::size_t chunk) {
    std::vector<ColumnTable> tables = replay_.reader().view(chunks_.at(chunk));
    const ColumnTable agents = take_agents(tables);
    std::erase_if(tables, [](const ColumnTable& table) {
        return std::ranges::count(shown_events, table.name) == 0;
    });
    Json events = json_(tables);

    // Whoever fell before the chunk's first frame was last seen in the chunk before.
    std::optional<ColumnTable> earlier;
    std::size_t rows_left = News::most_of_a_kind;
    const auto row_of = [&](const Json& id, const Json& timed) {
        if (id == 0 || rows_left == 0) return Json{};
        --rows_left;
        const Tick tick = timed.at("tick");
        Json row = last_row(agents, id, tick);
        if (!row.is_null() || chunk == 0) return row;
        if (!earlier) earlier = agents_of(chunk - 1);
        return last_row(*earlier, id, tick);
    };
    for (Json& timed : events["events.cues"]) {
        Json& cue = timed.at("event");
        if (cue.at("kind") != "downed") continue;
        cue["body"] = row_of(Json(cue.at("subject")), timed);
        cue["dealer"] = row_of(Json(cue.at("object")), timed);
    }
    for (Json& timed : events["events.deaths"]) {
        Json body = row_of(timed.at("event").at("victim").at("entity"), timed);
        timed["event"]["body"] = std::move(body);
    }
    return events;
}

const Json& Chronicle::kept(std::size_t chunk) {
    for (const auto& [index, events] : kept_) {
        if (index == chunk) return events;
    }
    if (kept_.size() == most_kept_chunks) kept_.pop_front();
    Json& events = kept_.emplace_back(chunk, Json::object()).second;
    try {
        events = read(chunk);
    } catch (const std::exception&) {
        return events;  // The timeline marks the damage.
    }
    return events;
}

Json Chronicle::between(Tick after, Tick until) {
    Json all = Json::object();
    for (const char* kind : shown_events) all[kind] = Json::array();
    auto chunk = std::ranges::upper_bound(chunks_, after, {}, &ChunkLocation::tick);
    for (Tick reached = after; chunk != chunks_.end() && reached < until; ++chunk) {
        reached = chunk->tick;
        for (const auto& [kind, rows] : kept(chunk - chunks_.begin()).items()) {
            for (const Json& row : rows) {
                const Tick tick = row.value("tick", after);
                if (tick > after && tick <= until) all[kind].push_back(row);
            }
        }
    }
    constexpr auto most = static_cast<std::ptrdiff_t>(News::most_of_a_kind);
    for (Json& rows : all) {
        if (std::ssize(rows) > most) rows.erase(rows.begin(), rows.end() - most);
    }
    return all;
}

}  // namespace sortie::viewer
