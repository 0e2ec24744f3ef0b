#pragma once

#include <filesystem>

#include "shared/core/digest.hpp"
#include "shared/net/replication/messages.hpp"

namespace sortie {

/// An encoded pack also holds its files' names.
constexpr std::size_t max_asset_bytes(AssetKind kind) {
    return kind == AssetKind::pack ? 2 * max_pack_bytes : max_level_bytes;
}

/// A folder of packs and levels, each named by its digest. Programs may share one.
class AssetCache {
public:
    static constexpr std::uintmax_t usual_limit = std::uintmax_t{2} << 30U;

    /// Makes the folder. Throws InputError.
    explicit AssetCache(std::filesystem::path folder, std::uintmax_t limit = usual_limit);

    std::filesystem::path path_of(AssetKind kind, const Digest& digest) const;
    bool has(AssetKind kind, const Digest& digest) const;

    /// Throws InputError if the file cannot be read, or is not what its name says.
    Bytes read(AssetKind kind, const Digest& digest) const;
    /// Then removes those that were used longest ago, down to the limit. Throws InputError.
    void write(AssetKind kind, const Digest& digest, ByteView bytes) const;

private:
    void prune(const std::filesystem::path& spared) const;

    std::filesystem::path folder_;
    std::uintmax_t limit_;
};

}  // namespace sortie
