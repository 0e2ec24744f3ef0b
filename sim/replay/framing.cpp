#include "sim/replay/framing.hpp"

#include <cstring>

#include <zstd.h>

#include "shared/core/error.hpp"

namespace sortie {
namespace {

constexpr std::string_view magic = "SORTIERP";

/// The check tells a damaged size from a file that is merely cut short.
struct Head {
    std::uint32_t stored_size = 0;
    std::uint32_t plain_size = 0;
    std::uint32_t check = 0;
};

template <class T>
ByteView memory_of(const T& value) {
    return {reinterpret_cast<const std::uint8_t*>(&value), sizeof value};
}

template <class T>
T from_memory(const std::uint8_t* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

std::uint32_t check_of(const Head& head) {
    return from_memory<std::uint32_t>(
        digest_of({memory_of(head.stored_size), memory_of(head.plain_size)}).data());
}

void append(Bytes& to, ByteView bytes) {
    std::ranges::copy(bytes, std::back_inserter(to));
}

Bytes compress(ByteView plain) {
    Bytes stored(ZSTD_compressBound(plain.size()));
    stored.resize(ZSTD_compress(stored.data(), stored.size(), plain.data(), plain.size(), 3));
    return stored;
}

}  // namespace

Bytes ChunkWriter::frame(const Chunk& chunk) {
    Bytes framed;
    if (!link_) {
        append(framed, as_bytes(magic));
        append(framed, memory_of(replay_format_version));
        link_ = digest_of({framed});
    }
    const Bytes plain = encode_chunk(chunk);
    if (plain.size() > max_chunk_bytes) {
        throw InputError{"a replay's chunk would be over the limit of {} bytes", max_chunk_bytes};
    }
    const Bytes stored = compress(plain);
    Head head{static_cast<std::uint32_t>(stored.size()), static_cast<std::uint32_t>(plain.size())};
    head.check = check_of(head);
    link_ = digest_of({*link_, memory_of(head), stored});
    append(framed, memory_of(head));
    append(framed, stored);
    append(framed, *link_);
    return framed;
}

ChunkReader::ChunkReader(std::istream& stream) : stream_(stream) {
    const std::optional<Bytes> signature = take(magic.size() + sizeof replay_format_version);
    if (!signature || !as_text(*signature).starts_with(magic)) {
        throw InputError{"it is not a Sortie replay"};
    }
    const auto version = from_memory<std::uint32_t>(signature->data() + magic.size());
    if (version != replay_format_version) {
        throw InputError{"it has replay format {}, and this build reads format {}", version,
                         replay_format_version};
    }
    link_ = digest_of({*signature});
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

std::optional<Bytes> ChunkReader::next_payload() {
    const auto damaged = [start = offset_](std::string_view fault) {
        return InputError{"the chunk at byte {} {}", start, fault};
    };
    const std::optional<Bytes> head_bytes = take(sizeof(Head));
    if (!head_bytes) return std::nullopt;
    const auto head = from_memory<Head>(head_bytes->data());
    if (head.check != check_of(head)) throw damaged("has a damaged size");
    if (std::max(head.stored_size, head.plain_size) > max_chunk_bytes)
        throw damaged("is too large");

    const std::optional<Bytes> stored = take(head.stored_size);
    const std::optional<Bytes> link = stored ? take(link_.size()) : std::nullopt;
    if (!stored || !link) return std::nullopt;
    link_ = digest_of({link_, *head_bytes, *stored});
    if (!std::ranges::equal(link_, *link)) throw damaged("fails its checksum");

    if (ZSTD_getFrameContentSize(stored->data(), stored->size()) != head.plain_size) {
        throw damaged("cannot be decompressed");
    }
    Bytes plain(head.plain_size);
    if (ZSTD_decompress(plain.data(), plain.size(), stored->data(), stored->size()) !=
        plain.size()) {
        throw damaged("cannot be decompressed");
    }
    return plain;
}

std::optional<Chunk> ChunkReader::next() {
    if (ended_) {
        if (take(1)) throw InputError{"something follows its end, at byte {}", offset_ - 1};
        return std::nullopt;
    }
    const std::optional<Bytes> payload = next_payload();
    if (!payload) return std::nullopt;
    Chunk chunk = decode_chunk(*payload);
    if (std::holds_alternative<StartChunk>(chunk) == started_) {
        throw InputError{"its chunks are out of order"};
    }
    started_ = true;
    ended_ = std::holds_alternative<EndChunk>(chunk);
    return chunk;
}

}  // namespace sortie
