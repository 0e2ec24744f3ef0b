#include "loaders/levels/cache.hpp"

#include <algorithm>
#include <cstdlib>

#include "shared/core/files.hpp"
#include "shared/core/text.hpp"

namespace sortie {
namespace {

namespace fs = std::filesystem;

/// Nothing else in the folder is ever removed.
constexpr const char* entry_extension = ".sortie-cache";

fs::path entry_path(const fs::path& folder, std::uint64_t key) {
    return folder / (to_hex(key) + entry_extension);
}

std::optional<Bytes> load(const fs::path& entry) {
    try {
        Bytes contents = read_file(entry, max_level_bytes);
        std::error_code read_only;
        fs::last_write_time(entry, fs::file_time_type::clock::now(), read_only);
        return contents;
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
}

void trim(const fs::path& folder, std::uintmax_t limit) {
    std::vector<std::pair<fs::file_time_type, fs::path>> entries;
    for (const fs::directory_entry& entry : fs::directory_iterator{folder}) {
        if (entry.path().extension() != entry_extension || !entry.is_regular_file()) continue;
        entries.emplace_back(entry.last_write_time(), entry.path());
    }
    std::ranges::sort(entries, std::greater{});
    std::uintmax_t total = 0;
    for (const auto& [used, path] : entries) {
        total += fs::file_size(path);
        if (total > limit) fs::remove(path);
    }
}

bool store(const fs::path& entry, ByteView contents, std::uintmax_t limit) {
    if (contents.size() > limit) return false;
    try {
        fs::create_directories(entry.parent_path());
        trim(entry.parent_path(), limit - contents.size());
        write_file(entry, contents);
        return true;
    } catch (const std::runtime_error&) {
        return false;
    }
}

std::optional<fs::path> from_environment(const std::string& variable) {
#ifdef _WIN32
    // The narrow environment is not in UTF-8.
    const wchar_t* value = _wgetenv(fs::path{variable}.c_str());
#else
    const char* value = std::getenv(variable.c_str());
#endif
    return value ? std::optional<fs::path>{value} : std::nullopt;
}

}  // namespace

std::optional<fs::path> user_cache_folder() {
    if (const auto chosen = from_environment("SORTIE_CACHE_DIR"))
        return chosen->empty() ? std::nullopt : chosen;
    for (const auto& [variable, below] : {std::pair{"XDG_CACHE_HOME", "sortie"},
                                          {"LOCALAPPDATA", "sortie"},
                                          {"HOME", ".cache/sortie"}}) {
        if (const auto root = from_environment(variable); root && root->is_absolute())
            return *root / below;
    }
    return std::nullopt;
}

BakeCache folder_cache(const fs::path& folder, std::uintmax_t limit) {
    return {[=](std::uint64_t key) { return load(entry_path(folder, key)); },
            [=](std::uint64_t key, ByteView contents) {
                store(entry_path(folder, key), contents, limit);
            }};
}

}  // namespace sortie
