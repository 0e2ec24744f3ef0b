#pragma once

#include <atomic>
#include <future>
#include <memory>
#include <optional>

#include "server/journal.hpp"
#include "server/options.hpp"
#include "server/storage/replay_folder.hpp"
#include "server/write_queue.hpp"
#include "sim/replay/framing.hpp"

namespace sortie {

/// Writes all the files of a server. Any thread may ask, and none waits: a failure goes to the
/// journal.
class Storage {
public:
    static constexpr std::size_t most_waiting_bytes = 256U << 20U;

    /// One match's replay. After a failure it takes no more, and so reads as cut short.
    class Replay;

    /// Throws InputError if a path that the options name cannot be written, or is another server's.
    Storage(const ServerOptions& options, std::shared_ptr<Journal> journal);

    /// Returns null if the server does not record.
    std::shared_ptr<Replay> begin_replay(std::uint64_t seed);
    /// Returns false once the replay has failed.
    bool append(const std::shared_ptr<Replay>& replay, Chunk chunk);
    /// Writes the result beside it, unless that is empty.
    void end_replay(const std::shared_ptr<Replay>& replay, std::string result);

    void save(std::vector<Chunk> game);
    /// The future says whether they reached the disk.
    std::future<bool> keep_bans(std::string contents);

    /// Tries again any bans that were not written, and waits for all unless the disk is stuck.
    void finish();

private:
    struct BansText {
        std::string contents;
        std::atomic<bool> written = false;
    };
    std::future<bool> write_bans();

    const ServerOptions& options_;
    std::shared_ptr<Journal> journal_;
    std::shared_ptr<ReplayFolder> folder_;
    std::filesystem::path bans_file_;
    std::filesystem::path save_file_;
    std::optional<LockedFile> bans_lock_;
    std::optional<LockedFile> save_lock_;
    std::shared_ptr<BansText> bans_;
    WriteQueue disk_;
};

}  // namespace sortie
