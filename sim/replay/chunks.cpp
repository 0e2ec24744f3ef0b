#include "sim/replay/chunks.hpp"

#include <algorithm>

#include "schemas/replay_generated.h"
#include "shared/core/error.hpp"
#include "shared/core/flat.hpp"
#include "shared/rules/match_rules.hpp"

namespace sortie {
namespace {

using Builder = flatbuffers::FlatBufferBuilder;

auto write(Builder& builder, const StartChunk& start) {
    const Bytes key = start.server_key ? to_bytes(*start.server_key) : Bytes{};
    std::vector<flatbuffers::Offset<flatbuffers::String>> params;
    params.reserve(start.setup.params.size());
    for (const std::string& param : start.setup.params)
        params.push_back(builder.CreateString(param));
    return fb::CreateReplayStartDirect(
        builder, start.rules_version, start.arithmetic_fingerprint, start.setup.seed,
        start.setup.seats, start.setup.start_tick, start.tick_rate, start.level.raw,
        start.setup.difficulty.raw, start.resumed, &start.pack, &start.view_layout, &key,
        params.empty() ? nullptr : &params,
        start.match_name.empty() ? nullptr : start.match_name.c_str());
}

auto write(Builder& builder, const LevelChunk& level) {
    return fb::CreateReplayLevelDirect(builder, level.level.raw, &level.baked);
}

auto write(Builder& builder, const TicksChunk& ticks) {
    return fb::CreateReplayTicksDirect(builder, &ticks.hashes, ticks.command_count, &ticks.commands,
                                       &ticks.view);
}

auto write(Builder& builder, const KeyframeChunk& keyframe) {
    return fb::CreateReplayKeyframeDirect(builder, &keyframe.state, keyframe.recovered);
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
    StartChunk chunk{.rules_version = start.rules_version(),
                     .arithmetic_fingerprint = start.arithmetic_fingerprint(),
                     .setup = {start.seed(),
                               static_cast<int>(start.seats()),
                               start.start_tick(),
                               {start.difficulty()}},
                     .tick_rate = static_cast<int>(start.tick_rate()),
                     .level = {start.level()},
                     .resumed = start.resumed(),
                     .pack = copy_of(start.pack()),
                     .view_layout = copy_of(start.view_layout()),
                     .match_name = flatbuffers::GetString(start.match_name())};
    constexpr std::size_t longest_name = 255;
    if (chunk.match_name.size() > longest_name) throw InputError{"its match's name is too long"};
    if (const auto* params = start.params()) {
        // Several strings may share their bytes, so the file's size does not limit their sum.
        for (const flatbuffers::String* param : *params) {
            if (params->size() > max_params || param->size() > max_param_bytes)
                throw InputError{"its params are over the limits"};
            chunk.setup.params.push_back(param->str());
        }
    }
    const ByteView key = view_of(start.server_key());
    if (!key.empty() && key.size() != sizeof(PublicKey))
        throw InputError{"its server key is malformed"};
    if (!key.empty()) std::ranges::copy(key, chunk.server_key.emplace().begin());
    return chunk;
}

TicksChunk read(const fb::ReplayTicks& ticks) {
    if (ticks.hashes()->size() == 0 || ticks.hashes()->size() > max_chunk_ticks)
        throw InputError{"a chunk has no ticks, or over the limit of {}", max_chunk_ticks};
    return {copy_of(ticks.hashes()), ticks.command_count(), copy_of(ticks.commands()),
            copy_of(ticks.view())};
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
    if (const auto* level = chunk->part_as_ReplayLevel())
        return LevelChunk{{level->level()}, copy_of(level->baked())};
    if (const auto* ticks = chunk->part_as_ReplayTicks()) return read(*ticks);
    if (const auto* keyframe = chunk->part_as_ReplayKeyframe()) {
        return KeyframeChunk{copy_of(keyframe->state()), keyframe->recovered()};
    }
    if (const auto* end = chunk->part_as_ReplayEnd()) return EndChunk{end->ticks()};
    throw InputError{"a chunk is of an unknown kind"};
}

}  // namespace sortie
