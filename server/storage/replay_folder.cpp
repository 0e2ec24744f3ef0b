#include "server/storage/replay_folder.hpp"

#include <algorithm>
#include <cerrno>
#include <ctime>
#include <vector>

#include <fmt/chrono.h>

#include "server/storage/running_files.hpp"
#include "shared/core/error.hpp"
#include "shared/core/files.hpp"
#include "shared/core/make_folder.hpp"

namespace sortie {

namespace {

namespace fs = std::filesystem;

bool is_named_by_a_server(const std::string& name) {
    constexpr std::string_view shape = "00000000-000000-seed";
    const auto fits = [](char wanted, char found) {
        return wanted == '0' ? found >= '0' && found <= '9' : found == wanted;
    };
    return name.ends_with(".replay") && std::ranges::mismatch(shape, name, fits).in1 == shape.end();
}

std::uintmax_t size_or_zero(const fs::path& file) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    return error ? 0 : size;
}

/// It fails on a file that exists, so servers can share a folder.
std::optional<LockedFile> create_replay(const fs::path& file, bool recoverable) {
    if (!recoverable) return LockedFile::open(file, Opening::only_new);
    const RunningFiles running{file};
    std::error_code ignored;
    fs::create_directory(running.room.parent_path(), ignored);
    if (!LockedFile::open(running.room, Opening::only_new)) return std::nullopt;
    std::optional<LockedFile> created = LockedFile::open(file, Opening::only_new);
    const int cause = errno;
    if (!created) running.remove();
    errno = cause;
    return created;
}

bool awaits_recovery(const fs::path& replay, fs::file_time_type written) {
    std::error_code ignored;
    return fs::exists(RunningFiles{replay}.room, ignored) &&
           fs::file_time_type::clock::now() - written < ReplayFolder::recovery_patience;
}

}  // namespace

ReplayFolder::ReplayFolder(fs::path path, std::uintmax_t limit)
    : path_(std::move(path)), limit_(limit) {
    make_folder(path_);
    const LockedFile trial = begin_replay(0);
    has_locks_ = trial.is_locked();
    std::error_code ignored;
    fs::remove(trial.path(), ignored);
}

LockedFile ReplayFolder::begin_replay(std::uint64_t seed, bool recoverable) {
    constexpr int most_namesakes = 1000;
    const std::string stem =
        fmt::format("{:%Y%m%d-%H%M%S}-seed{}", fmt::gmtime(std::time(nullptr)), seed);
    for (int copy = 1; copy <= most_namesakes; ++copy) {
        const fs::path file =
            path_ / (copy == 1 ? stem + ".replay" : fmt::format("{}-{}.replay", stem, copy));
        if (auto created = create_replay(file, recoverable)) return *std::move(created);
        if (errno != EEXIST && errno != EWOULDBLOCK) break;
    }
    fail_to_write(path_, errno);
}

void ReplayFolder::make_room(std::uintmax_t bytes) {
    if (limit_ == 0) return;
    if (bytes <= room_) {
        room_ -= bytes;
        return;
    }

    const auto size_of = [](const fs::path& replay) {
        return size_or_zero(replay) + size_or_zero(result_beside(replay));
    };
    std::vector<std::pair<fs::file_time_type, fs::path>> replays;
    std::uintmax_t total = bytes;
    std::error_code error;
    for (fs::directory_iterator entry{path_, error}; !error && entry != end(entry);
         entry.increment(error)) {
        if (!is_named_by_a_server(entry->path().filename().string())) continue;
        total += size_of(*entry);
        std::error_code gone;
        replays.emplace_back(entry->last_write_time(gone), *entry);
    }
    std::ranges::sort(replays);
    for (const auto& [written, replay] : replays) {
        if (total <= limit_) break;
        if (awaits_recovery(replay, written)) continue;
        const auto finished = LockedFile::open(replay, Opening::existing);
        if (!finished) continue;
        RunningFiles{replay}.remove();
        const std::uintmax_t size = size_of(replay);
        if (fs::remove(replay, error)) total -= std::min(size, total);
        fs::remove(result_beside(replay), error);
    }
    if (total > limit_)
        throw InputError{"the matches under way fill {} to its limit; raise --record-limit",
                         path_.string()};
    // It looks again before long, as another server may be writing here too.
    room_ = std::min(limit_ - total, limit_ / 64);
}

}  // namespace sortie
