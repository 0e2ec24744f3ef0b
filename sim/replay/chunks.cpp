#include "sim/replay/chunks.hpp"

#include "schemas/replay_generated.h"
#include "shared/core/error.hpp"
#include "shared/core/flat.hpp"
#include "shared/rules/match/match_rules.hpp"
#include "sim/state/column_codec.hpp"

namespace sortie {
namespace {

using Builder = flatbuffers::FlatBufferBuilder;

auto write(Builder& builder, const StartChunk& start) {
    return fb::CreateReplayStartDirect(builder, start.rules_version, start.arithmetic_fingerprint,
                                       start.setup.seed, start.setup.seats, start.setup.start_tick,
                                       start.tick_rate, &start.pack, &start.level);
}

auto write(Builder& builder, const TicksChunk& ticks) {
    const Bytes commands = encode_columns(to_columns(ticks.log));
    return fb::CreateReplayTicksDirect(builder, &ticks.hashes, &commands);
}

auto write(Builder& builder, const KeyframeChunk& keyframe) {
    return fb::CreateReplayKeyframeDirect(builder, &keyframe.state);
}

auto write(Builder& builder, const EndChunk& end) {
    return fb::CreateReplayEnd(builder, end.ticks);
}

StartChunk read(const fb::ReplayStart& start) {
    constexpr Tick latest_start = Tick{1} << 52U;
    if (start.seats() > max_seats || start.tick_rate() == 0 || start.tick_rate() > 1000 ||
        start.start_tick() < 0 || start.start_tick() > latest_start) {
        throw InputError{"its seats, tick rate or first tick are out of range"};
    }
    return {.rules_version = start.rules_version(),
            .arithmetic_fingerprint = start.arithmetic_fingerprint(),
            .setup = {start.seed(), static_cast<int>(start.seats()), start.start_tick()},
            .tick_rate = static_cast<int>(start.tick_rate()),
            .pack = copy_of(start.pack()),
            .level = copy_of(start.level())};
}

TicksChunk read(const fb::ReplayTicks& stored) {
    TicksChunk ticks{copy_of(stored.hashes()),
                     from_columns<CommandLog>(decode_columns(copy_of(stored.commands())))};
    bool sound =
        ticks.hashes.size() == ticks.log.counts.size() && ticks.hashes.size() <= max_chunk_ticks;
    std::size_t total = 0;
    for (const std::uint32_t count : ticks.log.counts) {
        sound = sound && count <= max_commands_per_tick;
        total += count;
    }
    if (!sound || total != ticks.log.commands.size()) {
        throw InputError{"its counts of ticks and commands do not agree, or are over the limits"};
    }
    return ticks;
}

}  // namespace

Bytes encode_chunk(const Chunk& chunk) {
    Builder builder;
    const auto wrap = [&]<class Part>(flatbuffers::Offset<Part> part) {
        return fb::CreateReplayChunk(builder, fb::ReplayPartTraits<Part>::enum_value, part.Union());
    };
    return finish(builder,
                  std::visit([&](const auto& part) { return wrap(write(builder, part)); }, chunk));
}

Chunk decode_chunk(const Bytes& bytes) {
    const auto* chunk = verified<fb::ReplayChunk>(bytes);
    if (!chunk) throw InputError{"a chunk is malformed"};
    if (const auto* start = chunk->part_as_ReplayStart()) return read(*start);
    if (const auto* ticks = chunk->part_as_ReplayTicks()) return read(*ticks);
    if (const auto* keyframe = chunk->part_as_ReplayKeyframe()) {
        return KeyframeChunk{copy_of(keyframe->state())};
    }
    if (const auto* end = chunk->part_as_ReplayEnd()) return EndChunk{end->ticks()};
    throw InputError{"a chunk is of an unknown kind"};
}

}  // namespace sortie
