#include "tools/viewer/host/replay_show.hpp"

#include "shared/core/text.hpp"
#include "tools/viewer/host/game_json.hpp"
#include "tools/viewer/host/scene.hpp"

namespace sortie::viewer {
namespace {

/// Stepping this far costs about as much as loading a keyframe.
constexpr Tick ticks_worth_a_keyframe = 120;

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

Json rows_at(const Json& rows, Tick tick) {
    Json kept = Json::array();
    for (const Json& row : rows) {
        if (row.is_object() && row.value("tick", Json{}) == tick) kept.push_back(row);
    }
    return kept;
}

std::string fault_of_end(ReplayReader& reader) {
    try {
        for (const ChunkLocation& end : reader.places(ChunkKind::end)) reader.read<EndChunk>(end);
    } catch (const InputError& error) {
        return fmt::format("Its end is damaged: {}.", error.what());
    }
    return reader.complete() ? "" : "It is cut short.";
}

}  // namespace

ReplayShow::ReplayShow(const std::filesystem::path& file)
    : title_(printable(file.filename().string())),
      replay_(file),
      why_not_simulated_(incompatibility_of(replay_.reader().start())),
      end_fault_(fault_of_end(replay_.reader())),
      chronicle_(replay_),
      marks_(replay_, chronicle_),
      teller_(replay_.content()),
      insight_(replay_.content()) {
    if (chronicle_.chunks().empty()) throw InputError{"it holds no ticks"};
    if (why_not_simulated_ && !replay_.reader().has_view_track())
        throw InputError{"it has no view track, and {}", *why_not_simulated_};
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
        held->world().now + ticks_worth_a_keyframe >= reader.keyframe_before(tick).tick;
    Match match = held && on_the_way ? *std::move(held) : reader.match_at(tick);
    reader.play(match, tick);
    tell_level(match.world().run.level.raw, request, reply);
    try {
        teller_.tell(reply, match, {});
        reply["game"] = game_json(match);
        insight_.tell(reply, request, match);
    } catch (const std::out_of_range&) {
        throw InputError{"its saved state is impossible: a row is missing at tick {}", tick};
    }
    match_ = std::move(match);
}

void ReplayShow::show_tracked(Tick tick, const Json& request, Reply& reply) {
    const std::vector<ChunkLocation>& chunks = chronicle_.chunks();
    auto chunk = std::ranges::lower_bound(chunks, tick, {}, &ChunkLocation::tick);
    if (chunk == chunks.end()) --chunk;
    const auto load = [&] {
        if (tracked_chunk_ != chunk->tick) tracked_ = replay_.view(*chunk);
        tracked_chunk_ = chunk->tick;
    };
    load();
    // The last chunk can be too short to hold a frame.
    if (tracked_.at("frames").empty() && chunk != chunks.begin()) {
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

    const Content* content = replay_.content().get();
    const Json& level = frame.at("briefing").at("standing").at("level");
    const auto named = id_named(level, content ? &content->level : nullptr);
    const std::uint16_t number = level.is_number() ? level.get<std::uint16_t>() : 0;
    tell_level(named ? LevelId::of(*named).raw : number, request, reply);

    Json view = Json::object();
    for (const auto& [name, rows] : tracked_.items()) {
        if (name != "shots" && !name.starts_with("events.")) view[name] = rows_at(rows, shown);
    }
    reply["view"] = std::move(view);
    reply.attach("shots", tracked_shots(tracked_.at("shots"), shown, content));
}

void ReplayShow::show(Tick tick, const Json& request, Reply& reply) {
    if (why_not_simulated_) {
        show_tracked(tick, request, reply);
    } else {
        show_simulated(tick, request, reply);
    }
    // The page says which tick it has the events up to.
    const Tick shown = reply["view"].at("frames").at(0).at("tick");
    const Tick earliest = shown - Tick{recalled_seconds} * replay_.reader().start().tick_rate;
    const double since = request.value("since", -1.0);
    const bool jumped = since < static_cast<double>(std::max<Tick>(earliest, 0)) ||
                        since > static_cast<double>(shown);
    reply["view"].update(chronicle_.between(jumped ? earliest : static_cast<Tick>(since), shown));
    reply["replay"]["jumped"] = jumped;
}

/// Gives the next tick that can be shown with nothing from before it.
std::optional<Tick> ReplayShow::next_start_after(Tick tick) {
    const ChunkKind kind = why_not_simulated_ ? ChunkKind::ticks : ChunkKind::keyframe;
    for (const ChunkLocation& place : replay_.reader().places(kind)) {
        const Tick start = place.tick + (why_not_simulated_ ? 1 : 0);
        if (start > tick && start <= replay_.reader().last_tick()) return start;
    }
    return std::nullopt;
}

void ReplayShow::answer(const Json& request, Reply& reply) {
    const ReplayReader& reader = replay_.reader();
    const int tick_rate = reader.start().tick_rate;
    const std::vector<Json>& marks = marks_.list();
    const auto marks_known = static_cast<std::ptrdiff_t>(
        number_in(request, "marks", 0, static_cast<double>(marks.size())));
    reply["replay"] = {
        {"title", title_},
        {"first", reader.first_tick()},
        {"last", reader.last_tick()},
        {"tick_rate", tick_rate},
        {"step", why_not_simulated_ ? std::max(tick_rate / ViewTrack::frames_per_second, 1) : 1},
        {"end_fault", end_fault_},
        {"why_not_simulated", why_not_simulated_.value_or("")},
        {"marks", Json::array_t(marks.begin() + marks_known, marks.end())},
        {"marked", marks_.complete()}};

    const auto tick =
        static_cast<Tick>(number_in(request, "tick", static_cast<double>(reader.first_tick()),
                                    static_cast<double>(reader.last_tick())));
    if (!failure_ || failure_->tick != tick) {
        try {
            show(tick, request, reply);
            return;
        } catch (const InputError& error) {
            failure_ = {tick, error.what()};
        }
    }
    reply["replay"]["damage"] = {{"cause", failure_->cause},
                                 {"resumes_at", to_json_value(next_start_after(tick))}};
}

}  // namespace sortie::viewer
