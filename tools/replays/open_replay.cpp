#include "tools/replays/open_replay.hpp"

#include "shared/core/files.hpp"
#include "shared/core/text.hpp"
#include "sim/replay/view_track.hpp"
#include "sim/state/column_codec.hpp"
#include "sim/state/save.hpp"
#include "tools/replays/scripts_json.hpp"

namespace sortie {

namespace {

std::shared_ptr<const Content> content_if_readable(const Bytes& pack) {
    try {
        return std::make_shared<Content>(read_content(decode_pack(pack)));
    } catch (const InputError&) {
        return nullptr;
    }
}

template <class Def>
Json name_in(const Catalogue<Def>* catalogue, MaybeId<Def> id) {
    return id && catalogue && catalogue->contains(*id) ? Json(catalogue->name(*id)) : Json{};
}

/// A Timed<Event> loses its wrapping, and any other row stays as it is.
Json flattened(std::string_view kind, const Json& row) {
    Json event{{"tick", row.is_object() ? row.value("tick", Json{}) : Json{}}, {"event", kind}};
    const Json& body = row.contains("event") ? row["event"] : row;
    if (!body.is_object()) event["value"] = body;
    for (auto field = body.begin(); body.is_object() && field != body.end(); ++field) {
        if (!event.contains(field.key())) event[field.key()] = field.value();
    }
    return event;
}

}  // namespace

OpenReplay::OpenReplay(const std::filesystem::path& file)
    : stream_(open_for_reading(file)),
      reader_(stream_),
      content_(content_if_readable(reader_.start().pack)),
      world_json_(world_columns(World{}), content_),
      view_json_(ViewTrack::layout(), content_) {}

Json OpenReplay::info() {
    const StartChunk& start = reader_.start();
    Json levels = Json::array();
    for (const ChunkLocation& location : reader_.places(ChunkKind::level))
        levels.push_back(to_hex(digest_of({reader_.read<LevelChunk>(location).baked})));
    std::int64_t commands = 0;
    Json hash;
    for (const ChunkLocation& location : reader_.places(ChunkKind::ticks)) {
        const auto ticks = reader_.read<TicksChunk>(location);
        commands += ticks.command_count;
        hash = to_hex(ticks.hashes.back());
    }
    const std::vector<ChunkLocation> keyframes = reader_.places(ChunkKind::keyframe);
    for (const ChunkLocation& location : keyframes) reader_.read<KeyframeChunk>(location);
    for (const ChunkLocation& location : reader_.places(ChunkKind::end))
        reader_.read<EndChunk>(location);

    const Tick ticks = reader_.last_tick() - reader_.first_tick();
    return {
        {"format_version", replay_format_version},
        {"rules_version", start.rules_version},
        {"arithmetic_fingerprint", to_hex(start.arithmetic_fingerprint)},
        {"pack_hash", to_hex(digest_of({start.pack}))},
        {"level_hash", levels.empty() ? Json{} : levels[0]},
        {"level_hashes", levels},
        {"level", name_in(content_ ? &content_->level : nullptr, start.level)},
        {"difficulty", name_in(content_ ? &content_->difficulty : nullptr, start.setup.difficulty)},
        {"match", start.match_name.empty() ? Json{} : Json(start.match_name)},
        {"seed", start.setup.seed},
        {"params", start.setup.params},
        {"seats", start.setup.seats},
        {"tick_rate", start.tick_rate},
        {"first_tick", reader_.first_tick()},
        {"ticks", ticks},
        {"seconds", static_cast<double>(ticks) / start.tick_rate},
        {"commands", commands},
        {"keyframes", keyframes.size()},
        {"hash", hash},
        {"view_track", reader_.has_view_track()},
        {"resumed", start.resumed},
        {"recovered", reader_.was_recovered()},
        {"server_key", start.server_key ? Json(to_hex(*start.server_key)) : Json{}},
        {"complete", reader_.complete()}};
}

Json OpenReplay::dump_of(Tick tick, const std::vector<ColumnTable>& tables) const {
    Json json = world_json_(tables);
    if (content_) name_script_state(json, tables, *content_);
    return {{"tick", tick},
            {"rules_version", reader_.start().rules_version},
            {"tables", std::move(json)}};
}

Json OpenReplay::dump_keyframe(const ChunkLocation& keyframe) {
    return dump_of(keyframe.tick, decode_columns(reader_.read<KeyframeChunk>(keyframe).state));
}

Json OpenReplay::dump(Tick tick) {
    const ChunkLocation keyframe = reader_.keyframe_before(tick);
    if (keyframe.tick == tick || !reader_.can_simulate()) return dump_keyframe(keyframe);
    return dump_of(tick, world_columns(reader_.match_at(tick).world()));
}

Json OpenReplay::view(const ChunkLocation& ticks) {
    std::vector<ColumnTable> tables = reader_.view(ticks);
    std::erase_if(tables, [](const ColumnTable& table) {
        return table.name.starts_with(ScriptNotes::table_prefix);
    });
    return view_json_(tables);
}

void OpenReplay::for_each_event(Tick from, Tick to, const std::function<void(const Json&)>& visit) {
    constexpr std::string_view prefix = "events.";
    Tick before = reader_.first_tick();
    for (const ChunkLocation& location : reader_.places(ChunkKind::ticks)) {
        // A shot that is reflected is told of a tick before it flies.
        if (std::exchange(before, location.tick) >= to || location.tick + 1 < from) continue;
        std::vector<ColumnTable> tables = reader_.view(location);
        std::vector<Json> of_scripts = script_events_json(ScriptNotes::from(tables));
        std::erase_if(tables,
                      [&](const ColumnTable& table) { return !table.name.starts_with(prefix); });

        std::multimap<Tick, Json> events;
        const auto add = [&](Json event) {
            const Tick tick =
                event["tick"].is_number_integer() ? event["tick"].get<Tick>() : location.tick;
            if (tick >= from && tick <= to) events.emplace(tick, std::move(event));
        };
        const Json lists = view_json_(tables);
        for (const auto& [name, list] : lists.items()) {
            for (const Json& row : list)
                add(flattened(std::string_view{name}.substr(prefix.size()), row));
        }
        for (Json& event : of_scripts) add(std::move(event));
        for (const auto& [tick, event] : events) visit(event);
    }
}

}  // namespace sortie
