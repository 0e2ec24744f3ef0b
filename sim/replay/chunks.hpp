#pragma once

#include <variant>

#include "shared/core/bytes.hpp"
#include "sim/command.hpp"
#include "sim/match_setup.hpp"

namespace sortie {

inline constexpr std::size_t max_chunk_ticks = 1024;
inline constexpr std::size_t max_commands_per_tick = 1024;

struct StartChunk {
    std::uint32_t rules_version = 0;
    std::uint64_t arithmetic_fingerprint = 0;
    MatchSetup setup;
    int tick_rate = 0;
    Bytes pack;
    Bytes level;
};

struct CommandLog {
    std::vector<std::uint32_t> counts;  ///< How many of the commands each tick had.
    std::vector<Command> commands;
};
SORTIE_FIELDS(CommandLog, counts, commands);

struct TicksChunk {
    std::vector<std::uint64_t> hashes;
    CommandLog log;
};

struct KeyframeChunk {
    Bytes state;
};

struct EndChunk {
    Tick ticks = 0;
};

using Chunk = std::variant<StartChunk, TicksChunk, KeyframeChunk, EndChunk>;

Bytes encode_chunk(const Chunk& chunk);

/// Throws InputError.
Chunk decode_chunk(const Bytes& bytes);

}  // namespace sortie
