#include "shared/client/asset_cache.hpp"

#include <map>

#include "shared/core/error.hpp"
#include "shared/core/files.hpp"
#include "shared/core/make_folder.hpp"
#include "shared/core/text.hpp"

namespace sortie {
namespace {

namespace fs = std::filesystem;

/// Whatever else is in the folder is someone else's, and is left alone.
bool is_asset(const fs::path& path) {
    const std::u8string name = path.stem().u8string();
    return (path.extension() == ".pack" || path.extension() == ".level") &&
           name.size() == 2 * Digest{}.size() &&
           name.find_first_not_of(u8"0123456789abcdef") == std::u8string::npos;
}

}  // namespace

AssetCache::AssetCache(fs::path folder, std::uintmax_t limit)
    : folder_(std::move(folder)), limit_(limit) {
    make_folder(folder_);
}

fs::path AssetCache::path_of(AssetKind kind, const Digest& digest) const {
    return folder_ / (to_hex(digest) + (kind == AssetKind::pack ? ".pack" : ".level"));
}

bool AssetCache::has(AssetKind kind, const Digest& digest) const {
    std::error_code error;
    return fs::is_regular_file(path_of(kind, digest), error);
}

Bytes AssetCache::read(AssetKind kind, const Digest& digest) const {
    const fs::path path = path_of(kind, digest);
    Bytes bytes = read_file(path, max_asset_bytes(kind));
    if (digest_of({bytes}) != digest) throw InputError{"{} is damaged", path.string()};
    std::error_code ignored;  // A game may ship the folder read-only.
    fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
    return bytes;
}

void AssetCache::write(AssetKind kind, const Digest& digest, ByteView bytes) const {
    const fs::path path = path_of(kind, digest);
    write_file(path, bytes);
    prune(path);
}

void AssetCache::prune(const fs::path& spared) const {
    // Another program may be removing files too, so none of these failures matters.
    std::error_code error;
    std::multimap<fs::file_time_type, std::pair<fs::path, std::uintmax_t>> by_age;
    std::uintmax_t total = 0;
    for (fs::directory_iterator file{folder_, error}; file != fs::directory_iterator{};
         file.increment(error)) {
        const std::uintmax_t size = file->file_size(error);
        if (error || !is_asset(file->path())) continue;
        total += size;
        if (file->path() != spared)
            by_age.insert({file->last_write_time(error), {file->path(), size}});
    }
    for (const auto& [used, file] : by_age) {
        if (total > limit_ && fs::remove(file.first, error)) total -= file.second;
    }
}

}  // namespace sortie
