#pragma once

#include <functional>
#include <istream>
#include <optional>

#include "shared/core/digest.hpp"
#include "sim/released_names.hpp"
#include "sim/replay/chunks.hpp"

namespace sortie {

// A replay or a saved game is an identifier, then compressed chunks. Each ends with a digest of
// itself and of the digest before, so none can be changed, dropped or moved without it showing.

inline constexpr std::uint32_t replay_format_version = 1;

enum class FileKind : std::uint8_t { replay, save };

/// The most that a chunk of this kind may hold, before compression.
std::size_t max_chunk_bytes(ChunkKind kind);

struct Signer {
    PublicKey key{};
    std::function<Signature(ByteView message)> sign;
};

/// Where the whole chunks of a file end, and so where a writer can go on.
struct ChunkTail {
    std::size_t offset = 0;
    Digest link{};
    Tick tick = 0;
};

class ChunkWriter {
public:
    explicit ChunkWriter(FileKind kind = FileKind::replay, std::optional<Signer> signer = {})
        : kind_(kind), signer_(std::move(signer)) {}
    /// Goes on with a replay. The signer must be the one that began it.
    ChunkWriter(const ChunkTail& tail, std::optional<Signer> signer)
        : kind_(FileKind::replay), signer_(std::move(signer)), link_(tail.link), tick_(tail.tick) {}

    /// What to append to the file. The first call's bytes begin with the identifier. Throws
    /// InputError for a chunk that is too large.
    Bytes frame(Chunk chunk);

private:
    FileKind kind_;
    std::optional<Signer> signer_;
    std::optional<Digest> link_;
    Tick tick_ = 0;
};

struct ChunkHead;

/// Where a chunk is in its file.
struct ChunkLocation {
    std::size_t offset = 0;
    Digest link_before{};
    ChunkKind kind = ChunkKind::start;
    Tick tick = 0;  ///< The last that has been stepped, once it is played.
};

/// Throws InputError for a stream that is damaged.
class ChunkReader {
public:
    explicit ChunkReader(std::istream& stream, FileKind kind = FileKind::replay);

    /// The start comes first and only first, and nothing follows the end. Gives nothing once the
    /// stream is used up.
    std::optional<Chunk> next();
    /// As next(), after the start, but it neither reads nor checks the chunk. The stream must seek.
    std::optional<ChunkLocation> skip();
    /// One that was skipped. Call it only once all have been.
    Chunk read_at(const ChunkLocation& place);

    /// Whether the end chunk has been met. If the stream runs out first, it was cut short.
    bool ended() const { return ended_; }
    /// Call it when skip() has just given nothing.
    ChunkTail tail() const { return {chunk_offset_, link_, tick_}; }

private:
    std::optional<Bytes> take(std::size_t size);
    std::optional<ChunkHead> next_head();
    std::optional<Chunk> read_body(const ChunkHead& head);

    std::istream& stream_;
    Digest link_{};
    std::optional<PublicKey> key_;
    std::size_t offset_ = 0;
    std::size_t chunk_offset_ = 0;
    Tick tick_ = 0;
    bool started_ = false;
    bool ended_ = false;
};

}  // namespace sortie
