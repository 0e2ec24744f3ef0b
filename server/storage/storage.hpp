#pragma once

#include <atomic>
#include <future>
#include <memory>
#include <optional>

#include "server/journal.hpp"
#include "server/options.hpp"
#include "server/storage/replay_folder.hpp"
#include "server/storage/result_outbox.hpp"
#include "server/write_queue.hpp"
#include "sim/replay/framing.hpp"

namespace sortie {

/// A replay that another process began, with all that is needed to go on writing it.
struct ReopenedReplay {
    LockedFile file;
    ChunkTail tail;
    bool is_signed = false;
};

/// Writes all the files of a server. Any thread may ask, and none waits: a failure goes to the
/// journal.
class Storage {
public:
    static constexpr std::size_t most_waiting_bytes = 256U << 20U;

    /// One match's replay. After a failure it takes no more, and so reads as cut short.
    class Replay;

    /// Throws InputError if a path that the options name cannot be written, or is another server's.
    Storage(const ServerOptions& options, std::shared_ptr<Journal> journal,
            std::shared_ptr<ResultOutbox> outbox = nullptr);

    /// Returns null if the server does not record.
    std::shared_ptr<Replay> begin_replay(std::uint64_t seed);
    std::shared_ptr<Replay> continue_replay(std::uint64_t seed, ReopenedReplay reopened);
    /// Returns false once the replay has failed.
    bool append(const std::shared_ptr<Replay>& replay, Chunk chunk);
    /// Keeps the text of a RoomState, with which another server can take the match up. The first
    /// must come before any chunk.
    void keep_room(const std::shared_ptr<Replay>& replay, std::string state);
    /// Writes the result beside the replay, which may be null, and posts it, unless it is empty.
    void end_replay(const std::shared_ptr<Replay>& replay, std::string result);
    /// Leaves the match for another server. If that fails, it ends with this result.
    void offer_replay(const std::shared_ptr<Replay>& replay, std::string result);

    // These give an empty text until the file has been made.
    static std::string file_name(const Replay& replay);
    static const char* crash_file(const Replay& replay);

    /// The future is ready once all that was asked so far is written. It is invalid if the disk is
    /// too far behind.
    std::future<bool> barrier();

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
    bool post(const std::shared_ptr<Replay>& replay, std::size_t bytes, std::function<void()> job);

    const ServerOptions& options_;
    std::shared_ptr<Journal> journal_;
    std::shared_ptr<ResultOutbox> outbox_;
    std::shared_ptr<ReplayFolder> folder_;  // It is made first, since the other files may be in it.
    std::filesystem::path bans_file_;
    std::filesystem::path save_file_;
    std::optional<LockedFile> bans_lock_;
    std::optional<LockedFile> save_lock_;
    std::shared_ptr<BansText> bans_;
    WriteQueue disk_;
};

}  // namespace sortie
