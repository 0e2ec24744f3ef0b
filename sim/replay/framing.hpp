#pragma once

// A replay is a signature, then compressed chunks. Each ends with a digest of itself and of the
// digest before, so none can be changed, dropped or moved without it showing.

#include <istream>
#include <optional>

#include "shared/core/digest.hpp"
#include "sim/replay/chunks.hpp"

namespace sortie {

inline constexpr std::uint32_t replay_format_version = 1;
inline constexpr std::size_t max_chunk_bytes = 320U << 20U;

class ChunkWriter {
public:
    /// What to append to the file. The first call's bytes begin with the signature.
    Bytes frame(const Chunk& chunk);

private:
    std::optional<Digest> link_;
};

/// Throws InputError for a stream that is damaged.
class ChunkReader {
public:
    explicit ChunkReader(std::istream& stream);

    /// The start comes first and only first, and nothing follows the end. Gives nothing once the
    /// stream is used up.
    std::optional<Chunk> next();

    /// Whether the end chunk has been read. If the stream runs out first, it was cut short.
    bool ended() const { return ended_; }

private:
    std::optional<Bytes> take(std::size_t size);
    std::optional<Bytes> next_payload();

    std::istream& stream_;
    Digest link_{};
    std::size_t offset_ = 0;
    bool started_ = false;
    bool ended_ = false;
};

}  // namespace sortie
