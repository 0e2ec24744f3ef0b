#include "sim/replay/framing.hpp"

#include <algorithm>
#include <cstring>

#include <zstd.h>

#include "shared/content/pack.hpp"
#include "shared/core/error.hpp"
#include "shared/level/baked_level.hpp"

namespace sortie {

namespace {

constexpr std::array<std::string_view, 2> identifiers{"SORTIERP", "SORTIESV"};
constexpr std::array<std::string_view, 2> file_kinds{"replay", "saved game"};

template <class T>
ByteView memory_of(const T& value) {
    return {reinterpret_cast<const std::uint8_t*>(&value), sizeof value};
}

template <class T>
T from_memory(const std::uint8_t* bytes) {
    T value;
    std::memcpy(static_cast<void*>(&value), bytes, sizeof value);
    return value;
}

void append(Bytes& to, ByteView bytes) {
    std::ranges::copy(bytes, std::back_inserter(to));
}

/// So that a small file cannot claim much memory.
bool is_plausible(std::size_t plain_size, std::size_t stored_size) {
    return plain_size <= (4U << 20U) + 64 * stored_size;
}

/// Left as it is where compression gains nothing, or implausibly much.
Bytes compress(const Bytes& plain) {
    Bytes stored(ZSTD_compressBound(plain.size()));
    stored.resize(ZSTD_compress(stored.data(), stored.size(), plain.data(), plain.size(), 3));
    return stored.size() < plain.size() && is_plausible(plain.size(), stored.size()) ? stored
                                                                                     : plain;
}

/// The words keep it from passing for a signature of anything else.
Bytes statement_of(const Digest& link) {
    Bytes statement = to_bytes(as_bytes("sortie replay chunk"));
    append(statement, link);
    return statement;
}

Tick tick_after(const Chunk& chunk, Tick before) {
    if (const auto* start = std::get_if<StartChunk>(&chunk)) return start->setup.start_tick;
    const auto* ticks = std::get_if<TicksChunk>(&chunk);
    return before + (ticks ? std::ssize(ticks->hashes) : 0);
}

}  // namespace

struct ChunkHead {
    std::uint32_t stored_size = 0;
    std::uint32_t plain_size = 0;
    Tick tick = 0;
    std::uint16_t kind = 0;
    std::uint16_t signature_size = 0;
    std::uint32_t check = 0;  ///< It tells a damaged size from a file that is merely cut short.

    std::uint32_t right_check() const {
        return from_memory<std::uint32_t>(
            digest_of({memory_of(*this).first(sizeof *this - sizeof check)}).data());
    }
};

std::size_t max_chunk_bytes(ChunkKind kind) {
    constexpr std::array<std::size_t, 5> limits{2 * max_pack_bytes, max_level_bytes + 1024,
                                                32U << 20U, 128U << 20U, 1024};
    return limits.at(static_cast<std::size_t>(kind));
}

Bytes ChunkWriter::frame(Chunk chunk) {
    Bytes framed;
    if (!link_) {
        append(framed, as_bytes(identifiers.at(static_cast<std::size_t>(kind_))));
        append(framed, memory_of(replay_format_version));
        link_ = digest_of({framed});
    }
    if (auto* start = std::get_if<StartChunk>(&chunk))
        start->server_key = signer_ ? std::optional{signer_->key} : std::nullopt;
    tick_ = tick_after(chunk, tick_);

    const Bytes plain = encode_chunk(chunk);
    if (const std::size_t limit = max_chunk_bytes(static_cast<ChunkKind>(chunk.index()));
        plain.size() > limit)
        throw InputError{"a chunk would be over the limit of {} bytes", limit};
    const Bytes stored = compress(plain);
    ChunkHead head{static_cast<std::uint32_t>(stored.size()),
                   static_cast<std::uint32_t>(plain.size()), tick_,
                   static_cast<std::uint16_t>(chunk.index()),
                   static_cast<std::uint16_t>(signer_ ? sizeof(Signature) : 0)};
    head.check = head.right_check();
    link_ = digest_of({*link_, memory_of(head), stored});

    append(framed, memory_of(head));
    append(framed, stored);
    append(framed, *link_);
    if (signer_) append(framed, signer_->sign(statement_of(*link_)));
    return framed;
}

ChunkReader::ChunkReader(std::istream& stream, FileKind kind) : stream_(stream) {
    const auto index = static_cast<std::size_t>(kind);
    const std::string_view identifier = identifiers.at(index);
    const Bytes opening = take(identifier.size() + sizeof replay_format_version).value_or(Bytes{});
    if (as_text(opening).starts_with(identifiers.at(1 - index)))
        throw InputError{"it is a {}, not a {}", file_kinds.at(1 - index), file_kinds.at(index)};
    if (!as_text(opening).starts_with(identifier))
        throw InputError{"it is not a Sortie {}", file_kinds.at(index)};

    const auto version = from_memory<std::uint32_t>(opening.data() + identifier.size());
    if (version != replay_format_version)
        throw InputError{"it has {} format {}, and this build reads format {}",
                         file_kinds.at(index), version, replay_format_version};
    link_ = digest_of({opening});
}

std::optional<Bytes> ChunkReader::take(std::size_t size) {
    // A piece at a time, so that memory follows what the file holds and not what it claims.
    constexpr std::size_t piece = 1U << 20U;
    Bytes bytes;
    while (bytes.size() < size) {
        const std::size_t had = bytes.size();
        bytes.resize(std::min(size, had + piece));
        stream_.read(reinterpret_cast<char*>(&bytes[had]),
                     static_cast<std::streamsize>(bytes.size() - had));
        if (stream_.bad()) throw InputError{"reading it failed at byte {}", offset_ + had};
        if (!stream_) return std::nullopt;
    }
    offset_ += size;
    return bytes;
}

std::optional<ChunkHead> ChunkReader::next_head() {
    chunk_offset_ = offset_;
    if (ended_ && take(1)) throw InputError{"something follows its end, at byte {}", chunk_offset_};
    const std::optional<Bytes> bytes = ended_ ? std::nullopt : take(sizeof(ChunkHead));
    if (!bytes) return std::nullopt;

    const auto head = from_memory<ChunkHead>(bytes->data());
    if (head.check != head.right_check() || head.kind >= std::variant_size_v<Chunk> ||
        (head.signature_size != 0 && head.signature_size != sizeof(Signature)))
        throw InputError{"the chunk at byte {} has a damaged head", chunk_offset_};
    if (head.plain_size > max_chunk_bytes(static_cast<ChunkKind>(head.kind)) ||
        head.stored_size > head.plain_size || !is_plausible(head.plain_size, head.stored_size))
        throw InputError{"the chunk at byte {} claims to be too large", chunk_offset_};
    return head;
}

std::optional<Chunk> ChunkReader::read_body(const ChunkHead& head) {
    const auto damaged = [&](std::string_view fault) {
        return InputError{"the chunk at byte {} {}", chunk_offset_, fault};
    };
    std::optional<Bytes> stored = take(head.stored_size);
    const std::optional<Bytes> seal =
        stored ? take(link_.size() + head.signature_size) : std::nullopt;
    if (!stored || !seal) return std::nullopt;
    link_ = digest_of({link_, memory_of(head), *stored});
    if (!std::equal(link_.begin(), link_.end(), seal->begin())) throw damaged("fails its checksum");

    if (head.plain_size != head.stored_size) {
        Bytes plain(head.plain_size);
        if (ZSTD_decompress(plain.data(), plain.size(), stored->data(), stored->size()) !=
            plain.size())
            throw damaged("cannot be decompressed");
        stored = std::move(plain);
    }
    Chunk chunk = decode_chunk(*stored);
    if (chunk.index() != head.kind) throw damaged("is not of the kind that its head says");

    if (const auto* start = std::get_if<StartChunk>(&chunk)) key_ = start->server_key;
    if (key_.has_value() != (head.signature_size != 0) ||
        (key_ && !is_signed_by(*key_, statement_of(link_),
                               from_memory<Signature>(seal->data() + link_.size()))))
        throw damaged("has a false signature");
    return chunk;
}

std::optional<Chunk> ChunkReader::next() {
    const std::optional<ChunkHead> head = next_head();
    std::optional<Chunk> chunk = head ? read_body(*head) : std::nullopt;
    if (!head || !chunk) return std::nullopt;

    tick_ = tick_after(*chunk, tick_);
    if (std::holds_alternative<StartChunk>(*chunk) == started_ || head->tick != tick_)
        throw InputError{"its chunks are out of order"};
    started_ = true;
    ended_ = std::holds_alternative<EndChunk>(*chunk);
    return chunk;
}

std::optional<ChunkLocation> ChunkReader::skip() {
    const std::optional<ChunkHead> head = next_head();
    if (!head) return std::nullopt;
    offset_ += head->stored_size;
    stream_.seekg(static_cast<std::streamoff>(offset_));
    const std::optional<Bytes> seal = take(link_.size() + head->signature_size);
    if (!seal) return std::nullopt;

    const ChunkLocation place{chunk_offset_,
                              std::exchange(link_, from_memory<Digest>(seal->data())),
                              static_cast<ChunkKind>(head->kind), head->tick};
    const Tick most_ticks = place.kind == ChunkKind::ticks ? max_chunk_ticks : 0;
    if (place.kind == ChunkKind::start || place.tick < tick_ || place.tick > tick_ + most_ticks)
        throw InputError{"its chunks are out of order"};
    tick_ = place.tick;
    ended_ = place.kind == ChunkKind::end;
    return place;
}

Chunk ChunkReader::read_at(const ChunkLocation& place) {
    stream_.clear();
    stream_.seekg(static_cast<std::streamoff>(place.offset));
    offset_ = place.offset;
    link_ = place.link_before;
    const bool ended = std::exchange(ended_, false);
    const std::optional<ChunkHead> head = next_head();
    ended_ = ended;
    std::optional<Chunk> chunk = head ? read_body(*head) : std::nullopt;
    if (!chunk || chunk->index() != static_cast<std::size_t>(place.kind))
        throw InputError{"it changed while it was being read"};
    return *std::move(chunk);
}

}  // namespace sortie
