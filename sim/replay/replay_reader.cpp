#include "sim/replay/replay_reader.hpp"

#include <algorithm>

#include "shared/core/error.hpp"
#include "sim/replay/command_log.hpp"
#include "sim/replay/view_track.hpp"
#include "sim/state/column_codec.hpp"
#include "sim/state/column_packing.hpp"
#include "sim/state/save.hpp"

namespace sortie {

ReplayReader::ReplayReader(std::istream& stream) : reader_(stream) {
    std::optional<Chunk> first = reader_.next();
    if (!first) throw InputError{"it is cut short before its match begins"};
    start_ = std::get<StartChunk>(*std::move(first));
    if (has_view_track()) view_layout_ = decode_columns(start_.view_layout);
    while (const std::optional<ChunkLocation> place = reader_.skip()) {
        if (places_.size() == most_chunks)
            throw InputError{"it has over the limit of {} chunks", most_chunks};
        places_.push_back(*place);
    }
    tail_ = reader_.tail();
}

bool ReplayReader::was_recovered() {
    return std::ranges::any_of(places(ChunkKind::keyframe), [&](const ChunkLocation& place) {
        return read<KeyframeChunk>(place).recovered;
    });
}

std::vector<ChunkLocation> ReplayReader::places(ChunkKind kind) const {
    std::vector<ChunkLocation> found;
    std::ranges::copy_if(places_, std::back_inserter(found),
                         [&](const ChunkLocation& place) { return place.kind == kind; });
    return found;
}

void ReplayReader::require_tick(Tick tick) const {
    if (tick < first_tick() || tick > last_tick())
        throw InputError{"it has no tick {}; it holds ticks {} to {}", tick, first_tick(),
                         last_tick()};
}

ChunkLocation ReplayReader::keyframe_before(Tick tick) const {
    require_tick(tick);
    const std::vector<ChunkLocation> keyframes = places(ChunkKind::keyframe);
    const auto after = std::ranges::upper_bound(keyframes, tick, {}, &ChunkLocation::tick);
    if (after == keyframes.begin()) throw InputError{"it has no keyframe before tick {}", tick};
    return *std::prev(after);
}

EmbeddedGame& ReplayReader::game() {
    if (game_) return *game_;
    EmbeddedGame game{start_};
    for (const ChunkLocation& place : places(ChunkKind::level)) game.add(read<LevelChunk>(place));
    return game_.emplace(std::move(game));
}

Match ReplayReader::match_at(Tick tick) {
    if (const std::optional<std::string> cause = incompatibility_of(start_))
        throw InputError{"{}", *cause};
    const ChunkLocation keyframe = keyframe_before(tick);
    Match match = game().continue_from(load_world(read<KeyframeChunk>(keyframe).state));
    if (match.world().now != keyframe.tick)
        throw InputError{"its keyframe for tick {} is of another", keyframe.tick};
    play(match, tick);
    return match;
}

void ReplayReader::play(Match& match, Tick until, const std::function<void(const Match&)>& visit) {
    require_tick(until);
    const World& world = match.world();
    for (auto place = std::ranges::upper_bound(places_, world.now, {}, &ChunkLocation::tick);
         place != places_.end() && world.now < until; ++place) {
        const auto ticks =
            place->kind == ChunkKind::ticks ? read<TicksChunk>(*place) : TicksChunk{};
        if (ticks.hashes.empty()) continue;
        const CommandLog log = CommandLog::unpack(ticks.commands, ticks.hashes.size());
        std::span commands{log.commands};
        Tick tick = place->tick - std::ssize(ticks.hashes);
        for (std::size_t i = 0; i < ticks.hashes.size() && world.now < until; ++i) {
            const std::span own = commands.first(log.counts[i]);
            commands = commands.subspan(own.size());
            ++tick;
            if (tick <= world.now) continue;
            step_warily(match, own);
            if (world.now != tick || match.hash() != ticks.hashes[i])
                throw InputError{
                    "its commands do not lead to the state that it claims at tick {}; 'sortie "
                    "replay verify' says how",
                    tick};
            if (visit) visit(match);
        }
    }
}

std::vector<ColumnTable> ReplayReader::view(const ChunkLocation& ticks) {
    const auto chunk = read<TicksChunk>(ticks);
    if (has_view_track()) return unpack_columns(view_layout_, chunk.view);
    if (const std::optional<std::string> cause = incompatibility_of(start_))
        throw InputError{"it has no view track, and {}", *cause};

    const Tick before = ticks.tick - std::ssize(chunk.hashes);
    if (!viewed_ || viewed_->world().now != before) viewed_ = match_at(before);
    ViewTrack track{*viewed_};
    play(*viewed_, ticks.tick, [&](const Match& match) { track.note(match); });
    return track.take();
}

}  // namespace sortie
