#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>

#include "server/storage/locked_file.hpp"

namespace sortie {

/// The folder that a server records into, for one thread at a time. Everything throws InputError.
class ReplayFolder {
public:
    /// A replay that waits to be taken up is not removed to make room for this long.
    static constexpr std::chrono::hours recovery_patience{1};

    /// Makes it if need be, and checks that it takes files. A `limit` of zero means no limit.
    ReplayFolder(std::filesystem::path path, std::uintmax_t limit);

    /// Creates an empty file, named by the time in UTC and the seed. No other has its name, and no
    /// server removes it to make room while it is open. A recoverable one is listed as running
    /// first, so that whatever a crash leaves of it is found.
    LockedFile begin_replay(std::uint64_t seed, bool recoverable = false);
    bool has_locks() const { return has_locks_; }

    /// Removes the oldest replays, and their results, until so many more bytes fit the limit.
    /// Only files that are named as a server names them count, or are ever removed.
    void make_room(std::uintmax_t bytes);

    static std::filesystem::path result_beside(std::filesystem::path replay) {
        return replay.replace_extension(".result.json");
    }

private:
    std::filesystem::path path_;
    std::uintmax_t limit_;
    bool has_locks_ = false;
    std::uintmax_t room_ = 0;  // These bytes may be written before the folder is measured again.
};

}  // namespace sortie
