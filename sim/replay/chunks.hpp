#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "shared/core/bytes.hpp"
#include "shared/core/signature.hpp"
#include "shared/core/tick.hpp"
#include "shared/rules/maybe_id.hpp"
#include "sim/match_setup.hpp"

namespace sortie {

struct LevelDef;

inline constexpr std::size_t max_chunk_ticks = 1024;

// schemas/replay.fbs explains the fields.

struct StartChunk {
    std::uint32_t rules_version = 0;
    std::uint64_t arithmetic_fingerprint = 0;
    MatchSetup setup;
    int tick_rate = 0;
    MaybeId<LevelDef> level;
    bool resumed = false;
    Bytes pack;
    Bytes view_layout;
    std::optional<PublicKey> server_key;
    std::string match_name;
};

struct LevelChunk {
    MaybeId<LevelDef> level;
    Bytes baked;
};

struct TicksChunk {
    std::vector<std::uint64_t> hashes;
    std::uint32_t command_count = 0;
    Bytes commands;
    Bytes view;
};

struct KeyframeChunk {
    Bytes state;
    bool recovered = false;
};

struct EndChunk {
    Tick ticks = 0;
};

using Chunk = std::variant<StartChunk, LevelChunk, TicksChunk, KeyframeChunk, EndChunk>;

/// In the order of Chunk's alternatives.
enum class ChunkKind : std::uint8_t { start, level, ticks, keyframe, end };

Bytes encode_chunk(const Chunk& chunk);
/// Throws InputError.
Chunk decode_chunk(const Bytes& bytes);

}  // namespace sortie
