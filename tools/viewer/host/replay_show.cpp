#include "tools/viewer/host/replay_show.hpp"

#include "shared/core/text.hpp"
#include "tools/viewer/host/scene.hpp"

namespace sortie::viewer {
namespace {

/// After a longer jump, what happened on the way is not shown.
constexpr Tick longest_stride_with_events = 120;

/// A track's JSON has a definition's name if the pack could be read, and otherwise its number.
template <class Def>
std::optional<DefId<Def>> id_named(const Json& name, const Catalogue<Def>* catalogue) {
    return name.is_string() && catalogue != nullptr ? catalogue->find(name.get<std::string>())
                                                    : std::nullopt;
}

Vec3 position_in(const Json& row) {
    return {row.value("x", 0.0F), row.value("y", 0.0F), row.value("z", 0.0F)};
}

std::vector<DrawnShot> tracked_shots(const Json& rows, Tick tick, const Content* content) {
    std::vector<DrawnShot> shots;
    // Rows go by id and then by tick, so the one before is where this shot last was.
    const Json* before = nullptr;
    for (const Json& row : rows) {
        const Json* last = std::exchange(before, &row);
        if (row.at("tick") != tick) continue;
        DrawnShot shot{.position = position_in(row),
                       .team = row.at("team") == "players" ? 0.0F : 1};
        const auto def = id_named(row.at("def"), content ? &content->projectile : nullptr);
        shot.def = def ? static_cast<float>(def->raw) : row.at("def").get<float>();
        if (last != nullptr && last->at("id") == row.at("id")) {
            const float ticks = row.at("tick").get<float>() - last->at("tick").get<float>();
            shot.stride = (shot.position - position_in(*last)) / std::max(ticks, 1.0F);
        }
        shots.push_back(shot);
    }
    return shots;
}

Json rows_between(const Json& rows, Tick after, Tick until) {
    Json kept = Json::array();
    for (const Json& row : rows) {
        const Tick tick = row.is_object() ? row.value("tick", after) : after;
        if (tick > after && tick <= until) kept.push_back(row);
    }
    return kept;
}

}  // namespace

ReplayShow::ReplayShow(const std::filesystem::path& file)
    : title_(printable(file.filename().string())),
      replay_(file),
      why_not_simulated_(incompatibility_of(replay_.reader().start())),
      chunks_(replay_.reader().places(ChunkKind::ticks)),
      teller_(replay_.content()),
      insight_(replay_.content()),
      marked_until_(replay_.reader().first_tick()) {
    if (chunks_.empty()) throw InputError{"it holds no ticks"};
    if (why_not_simulated_ && !replay_.reader().has_view_track())
        throw InputError{"it has no view track, and {}", *why_not_simulated_};
}

void ReplayShow::note_mark(const Json& event) {
    const std::string kind = event.at("event");
    Json mark{{"tick", event.at("tick")}, {"kind", kind}};
    if (kind == "deaths") {
        const Json& victim = event.at("victim");
        mark["kind"] = victim.at("team") == "players" ? "loss" : "kill";
        mark["what"] = victim.at("def");
    } else if (kind == "waves") {
        mark["kind"] = "wave";
    } else if (kind == "endings") {
        mark["kind"] = "story";
        mark["what"] = event.at("value");
    } else if (kind == "cues") {
        constexpr std::array story{"checkpoint", "objective", "restarted", "level_entered"};
        if (std::ranges::none_of(story, [&](const char* cue) { return event.at("kind") == cue; }))
            return;
        mark["kind"] = "story";
        mark["what"] = event.at("kind");
    } else {
        return;
    }
    if (marks_.size() < most_marks) marks_.push_back(std::move(mark));
}

void ReplayShow::advance() {
    const auto next = std::ranges::upper_bound(chunks_, marked_until_, {}, &ChunkLocation::tick);
    if (next == chunks_.end() || !marking_error_.empty()) return;
    const Tick until = next[std::min<std::ptrdiff_t>(chunks_.end() - next - 1, 3)].tick;
    try {
        replay_.for_each_event(marked_until_ + 1, until,
                               [&](const Json& event) { note_mark(event); });
        marked_until_ = until;
    } catch (const std::exception& error) {
        marking_error_ = fmt::format("its events after tick {} cannot be read: {}", marked_until_,
                                     printable(error.what()));
    }
}

void ReplayShow::tell_level(std::uint16_t level, const Json& request, Reply& reply) {
    if (!lacks_scene(request, level)) return;
    for (const ChunkLocation& location : replay_.reader().places(ChunkKind::level)) {
        const auto chunk = replay_.reader().read<LevelChunk>(location);
        if (chunk.level.raw != level) continue;
        tell_scene(reply, level, decode_level(chunk.baked), replay_.content().get());
        return;
    }
    throw InputError{"the replay lacks a level that its match needs"};
}

void ReplayShow::show_simulated(Tick tick, const Json& request, Reply& reply) {
    ReplayReader& reader = replay_.reader();
    // One that fails on the way is left in an unknown state, and so is not kept.
    std::optional<Match> held = std::exchange(match_, std::nullopt);
    const bool on_the_way =
        held && held->world().now <= tick &&
        held->world().now + longest_stride_with_events >= reader.keyframe_before(tick).tick;
    Match match = held && on_the_way ? *std::move(held) : reader.match_at(tick);
    const bool near = tick - match.world().now <= longest_stride_with_events;
    News news;
    reader.play(match, tick, [&](const Match& stepped) {
        if (near) news.add(stepped);
    });
    tell_level(match.world().run.level.raw, request, reply);
    try {
        teller_.tell(reply, match, news.take());
        insight_.tell(reply, request, match);
    } catch (const std::out_of_range&) {
        throw InputError{"its saved state is impossible: a row is missing at tick {}", tick};
    }
    match_ = std::move(match);
}

void ReplayShow::show_tracked(Tick tick, const Json& request, Reply& reply) {
    auto chunk = std::ranges::lower_bound(chunks_, tick, {}, &ChunkLocation::tick);
    if (chunk == chunks_.end()) --chunk;
    const auto load = [&] {
        if (tracked_chunk_ != chunk->tick) tracked_ = replay_.view(*chunk);
        tracked_chunk_ = chunk->tick;
    };
    load();
    // The last chunk can be too short to hold a frame.
    if (tracked_.at("frames").empty() && chunk != chunks_.begin()) {
        --chunk;
        load();
    }
    const auto& frames = tracked_.at("frames").get_ref<const Json::array_t&>();
    if (frames.empty()) throw InputError{"the view track has no frame near tick {}", tick};
    const auto later =
        std::ranges::find_if(frames, [&](const Json& frame) { return frame.at("tick") >= tick; });
    const Json& frame = later == frames.end() ? frames.back() : *later;
    const Tick shown = std::clamp(frame.at("tick").get<Tick>(), replay_.reader().first_tick(),
                                  replay_.reader().last_tick());
    const Tick before = std::exchange(last_tracked_, shown);
    const Tick events_after = shown - before <= longest_stride_with_events ? before : shown;

    const Content* content = replay_.content().get();
    const Json& level = frame.at("briefing").at("standing").at("level");
    const auto named = id_named(level, content ? &content->level : nullptr);
    const std::uint16_t number = level.is_number() ? level.get<std::uint16_t>() : 0;
    tell_level(named ? LevelId::of(*named).raw : number, request, reply);

    Json view = Json::object();
    for (const auto& [name, rows] : tracked_.items()) {
        if (name != "shots")
            view[name] =
                rows_between(rows, name.starts_with("events.") ? events_after : shown - 1, shown);
    }
    reply["view"] = std::move(view);
    reply.attach("shots", tracked_shots(tracked_.at("shots"), shown, content));
}

void ReplayShow::answer(const Json& request, Reply& reply) {
    const ReplayReader& reader = replay_.reader();
    const int tick_rate = reader.start().tick_rate;
    const auto marks_known = static_cast<std::ptrdiff_t>(
        number_in(request, "marks", 0, static_cast<double>(marks_.size())));
    reply["replay"] = {
        {"title", title_},
        {"first", reader.first_tick()},
        {"last", reader.last_tick()},
        {"tick_rate", tick_rate},
        {"step", why_not_simulated_ ? std::max(tick_rate / ViewTrack::frames_per_second, 1) : 1},
        {"complete", reader.complete()},
        {"why_not_simulated", why_not_simulated_.value_or("")},
        {"marks", Json::array_t(marks_.begin() + marks_known, marks_.end())},
        {"marked", marked_until_ >= chunks_.back().tick}};
    if (!marking_error_.empty()) reply["error"] = marking_error_;

    const auto tick =
        static_cast<Tick>(number_in(request, "tick", static_cast<double>(reader.first_tick()),
                                    static_cast<double>(reader.last_tick())));
    if (why_not_simulated_) {
        show_tracked(tick, request, reply);
    } else {
        show_simulated(tick, request, reply);
    }
}

}  // namespace sortie::viewer
