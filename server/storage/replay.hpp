#pragma once

#include "server/storage/storage.hpp"

namespace sortie {

/// One match's replay file, with the files beside it. Only Storage uses it directly.
class Storage::Replay {
public:
    Replay(std::uint64_t seed, ChunkWriter writer, const Storage& storage);

    bool failed() const { return failed_; }
    /// Returns whether any of it has been handed to the disk's thread.
    bool begun() const { return begun_; }
    void begin() { begun_ = true; }
    std::string file_name() const { return named_ ? path_.filename().string() : ""; }
    const char* crash_file() const { return named_ ? crash_file_.c_str() : ""; }

    void fail(std::string_view cause);
    LockedFile& adopt(LockedFile file);

    // The rest runs on the disk's thread.

    void append(Chunk chunk);
    void keep_room(const std::string& state);
    /// From here on no other server takes the match up, and so the lock may go.
    bool stop_running();
    /// The match is listed as running until last, so a crash at any point leaves it to be ended
    /// again, with the same result.
    void close(const std::string& result);
    void offer(const std::string& result);

private:
    LockedFile& opened(bool recoverable);
    template <class Write>
    void attempt(const Write& write);

    std::uint64_t seed_;
    ChunkWriter writer_;
    std::shared_ptr<ReplayFolder> folder_;
    std::shared_ptr<Journal> journal_;
    std::shared_ptr<ResultOutbox> outbox_;
    std::function<void(const std::filesystem::path&)> after_write_;
    std::optional<LockedFile> file_;
    bool broken_ = false;
    bool begun_ = false;
    std::atomic<bool> failed_ = false;
    // Other threads read these two once `named_` is set, and they never change after that.
    std::filesystem::path path_;
    std::string crash_file_;
    std::atomic<bool> named_ = false;
};

}  // namespace sortie
