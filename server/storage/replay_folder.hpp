#pragma once

#include <cstdint>
#include <filesystem>

#include "server/storage/locked_file.hpp"

namespace sortie {

/// The folder that a server records into, for one thread at a time. Everything throws InputError.
class ReplayFolder {
public:
    /// Makes it if need be, and checks that it takes files. A `limit` of zero means no limit.
    ReplayFolder(std::filesystem::path path, std::uintmax_t limit);

    /// Creates an empty file, named by the time in UTC and the seed. No other has its name, and no
    /// server removes it to make room while it is open.
    LockedFile begin_replay(std::uint64_t seed);

    /// Removes the oldest replays, and their results, until so many more bytes fit the limit.
    /// Only files that are named as a server names them count, or are ever removed.
    void make_room(std::uintmax_t bytes);

    static std::filesystem::path result_beside(std::filesystem::path replay) {
        return replay.replace_extension(".result.json");
    }

private:
    std::filesystem::path path_;
    std::uintmax_t limit_;
    std::uintmax_t room_ = 0;  // These bytes may be written before the folder is measured again.
};

}  // namespace sortie
