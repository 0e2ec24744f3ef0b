#include "sim/replay/recorder.hpp"

#include <utility>

#include "shared/rules/version.hpp"
#include "sim/replay/fingerprint.hpp"
#include "sim/state/column_codec.hpp"
#include "sim/state/column_packing.hpp"
#include "sim/state/save.hpp"

namespace sortie {

StartChunk start_chunk_of(const Match& match) {
    const World& world = match.world();
    std::vector<std::string> params;
    params.reserve(world.run.params.size());
    for (const Bytes& param : world.run.params) params.emplace_back(as_text(param));
    return {.rules_version = rules_version,
            .arithmetic_fingerprint = arithmetic_fingerprint(),
            .setup = {world.run.seed, static_cast<int>(world.seats.list.size()), world.now,
                      world.run.difficulty, std::move(params)},
            .tick_rate = match.content().match.tick_rate,
            .level = world.run.level,
            .resumed = match.resumed(),
            .pack = match.stage()->pack.bytes};
}

Recorder::Recorder(const Match& match, Sink sink, bool with_view_track, std::string match_name)
    : sink_(std::move(sink)) {
    StartChunk start = start_chunk_of(match);
    start.match_name = std::move(match_name);
    if (with_view_track) {
        view_.emplace(match);
        start.view_layout = encode_columns(ViewTrack::layout());
    }
    sink_(std::move(start));
    embed_level(*match.stage());
    sink_(KeyframeChunk{save_world(match.world())});
}

Recorder::Recorder(const Match& match, Sink sink, RecordingSoFar earlier)
    : sink_(std::move(sink)), levels_(std::move(earlier.levels)), earlier_ticks_(earlier.ticks) {
    if (earlier.has_view_track) view_.emplace(match);
    sink_(KeyframeChunk{save_world(match.world()), true});
}

void Recorder::record(const Match& match, std::span<const Command> commands) {
    if (!match.events().scene_change.empty()) embed_level(*match.stage());
    hashes_.push_back(match.hash());
    commands_.add(commands);
    if (view_) view_->note(match);

    const Tick tick_rate = match.content().match.tick_rate;
    if (++ticks_ % tick_rate == 0) flush();
    if (ticks_ % (keyframe_interval_ * tick_rate) == 0)
        sink_(KeyframeChunk{save_world(match.world())});
}

void Recorder::flush() {
    if (hashes_.empty()) return;
    const CommandLog log = std::exchange(commands_, {});
    sink_(TicksChunk{std::exchange(hashes_, {}), static_cast<std::uint32_t>(log.commands.size()),
                     log.pack(), view_ ? pack_columns(view_->take()) : Bytes{}});
}

void Recorder::pause(const Match& match) {
    flush();
    sink_(KeyframeChunk{save_world(match.world())});
}

void Recorder::finish(const Match& match) {
    pause(match);
    sink_(EndChunk{earlier_ticks_ + ticks_});
}

void Recorder::embed_level(const Stage& stage) {
    if (levels_.insert(stage.id.raw).second) sink_(LevelChunk{stage.id, stage.level.bytes});
}

}  // namespace sortie
