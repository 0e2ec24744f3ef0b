#include "server/storage/storage.hpp"

#include <cerrno>

#include <fmt/format.h>

#include "server/storage/durable_file.hpp"
#include "shared/core/error.hpp"
#include "shared/core/files.hpp"
#include "sim/replay/saved_game.hpp"

namespace sortie {

namespace {

std::size_t bytes_in(const Chunk& chunk) {
    constexpr std::size_t overhead = 1024;
    if (const auto* start = std::get_if<StartChunk>(&chunk)) return overhead + start->pack.size();
    if (const auto* level = std::get_if<LevelChunk>(&chunk)) return overhead + level->baked.size();
    if (const auto* ticks = std::get_if<TicksChunk>(&chunk))
        return overhead + ticks->commands.size() + ticks->view.size();
    const auto* keyframe = std::get_if<KeyframeChunk>(&chunk);
    return overhead + (keyframe ? keyframe->state.size() : 0);
}

/// Makes a file this server's alone, and checks that it can be replaced. An empty path is no file.
std::optional<LockedFile> claim_file(const std::filesystem::path& file, std::string_view contents) {
    if (file.empty()) return std::nullopt;
    // The lock comes first, since trying the file would remove another server's draft of it.
    std::optional<LockedFile> lock = LockedFile::open(file.string() + ".lock", "abe");
    if (!lock && errno != EWOULDBLOCK) fail_to_write(file, errno);
    if (!lock) {
        throw InputError{"another server keeps its {} in {}; give each a file of its own", contents,
                         file.string()};
    }
    require_writable(file);
    return lock;
}

std::optional<Signer> signer_for(const std::optional<KeyPair>& key) {
    if (!key) return std::nullopt;
    return Signer{key->public_key,
                  [seed = key->seed](ByteView message) { return sign(message, seed.bytes); }};
}

}  // namespace

class Storage::Replay {
public:
    Replay(std::uint64_t seed, std::optional<Signer> signer, std::shared_ptr<ReplayFolder> folder,
           std::shared_ptr<Journal> journal)
        : seed_(seed),
          writer_(FileKind::replay, std::move(signer)),
          folder_(std::move(folder)),
          journal_(std::move(journal)) {}

    bool failed() const { return failed_; }
    /// Returns whether any of it has been handed to the disk's thread.
    bool begun() const { return begun_; }
    void begin() { begun_ = true; }

    void fail(std::string_view cause) {
        if (failed_.exchange(true)) return;
        journal_->count(&ServerCounters::recording_failures);
        journal_->log(
            LogLevel::error,
            fmt::format("the replay of seed {} is truncated, and the match goes on unrecorded: {}",
                        seed_, cause));
    }

    // The rest runs on the disk's thread.

    void append(Chunk chunk) {
        attempt([&] {
            if (!file_) file_ = folder_->begin_replay(seed_);
            const Bytes framed = writer_.frame(std::move(chunk));
            folder_->make_room(framed.size());
            file_->append(framed);
        });
    }

    void close(const std::string& result) {
        attempt([&] {
            if (!file_) return;
            folder_->make_room(result.size());
            if (!result.empty())
                write_file(ReplayFolder::result_beside(file_->path()), as_bytes(result));
            journal_->log(LogLevel::info, fmt::format("the match with seed {} has its replay in {}",
                                                      seed_, file_->path().string()));
        });
        file_.reset();
    }

private:
    template <class Write>
    void attempt(const Write& write) {
        try {
            if (!broken_) write();
        } catch (const std::exception& error) {
            broken_ = true;
            file_.reset();
            fail(error.what());
        }
    }

    std::uint64_t seed_;
    ChunkWriter writer_;
    std::shared_ptr<ReplayFolder> folder_;
    std::shared_ptr<Journal> journal_;
    std::optional<LockedFile> file_;
    bool broken_ = false;
    bool begun_ = false;
    std::atomic<bool> failed_ = false;
};

Storage::Storage(const ServerOptions& options, std::shared_ptr<Journal> journal)
    : options_(options),
      journal_(std::move(journal)),
      bans_file_(follow_links(options.bans_file)),
      save_file_(follow_links(options.save_file)),
      bans_lock_(claim_file(bans_file_, "bans")),
      save_lock_(claim_file(save_file_, "saved game")),
      disk_(most_waiting_bytes, options.disk_patience, options.stopwatch) {
    if (!options.record_folder.empty())
        folder_ = std::make_shared<ReplayFolder>(options.record_folder, options.record_limit);
}

std::shared_ptr<Storage::Replay> Storage::begin_replay(std::uint64_t seed) {
    return folder_ ? std::make_shared<Replay>(seed, signer_for(options_.listener.key), folder_,
                                              journal_)
                   : nullptr;
}

bool Storage::append(const std::shared_ptr<Replay>& replay, Chunk chunk) {
    if (replay->failed()) return false;
    const std::size_t bytes = bytes_in(chunk);
    if (disk_.post(bytes, [replay, chunk = std::move(chunk)]() mutable {
            replay->append(std::move(chunk));
        })) {
        replay->begin();
        return true;
    }
    replay->fail("the disk is too slow");
    return false;
}

void Storage::end_replay(const std::shared_ptr<Replay>& replay, std::string result) {
    // Even closing a file can wait for the disk, so that is never left to the caller's thread.
    if (replay->begun())
        disk_.post_always([replay, result = std::move(result)] { replay->close(result); });
}

void Storage::save(std::vector<Chunk> game) {
    const auto fail = [journal = journal_](std::string_view cause) {
        journal->count(&ServerCounters::save_failures);
        journal->log(LogLevel::error,
                     fmt::format("the game was not saved, and any earlier save stands: {}", cause));
    };
    std::size_t bytes = 0;
    for (const Chunk& chunk : game) bytes += bytes_in(chunk);
    const bool posted = disk_.post(
        bytes, [fail, journal = journal_, path = save_file_, game = std::move(game)]() mutable {
            try {
                write_durably(path, frame_saved_game(std::move(game)));
                journal->log(LogLevel::info, "saved the game in " + path.string());
            } catch (const std::exception& error) {
                fail(error.what());
            }
        });
    if (!posted) fail("the disk is too slow");
}

std::future<bool> Storage::keep_bans(std::string contents) {
    bans_ = std::make_shared<BansText>();
    bans_->contents = std::move(contents);
    return write_bans();
}

std::future<bool> Storage::write_bans() {
    const auto kept = std::make_shared<std::promise<bool>>();
    std::future<bool> answer = kept->get_future();
    const auto fail = [journal = journal_, kept](std::string_view cause) {
        journal->count(&ServerCounters::save_failures);
        journal->log(LogLevel::error, fmt::format("the bans were not saved: {}", cause));
        kept->set_value(false);
    };
    const bool posted =
        disk_.post(bans_->contents.size(), [fail, kept, path = bans_file_, bans = bans_] {
            try {
                if (!bans->written) write_durably(path, as_bytes(bans->contents));
                bans->written = true;
                kept->set_value(true);
            } catch (const std::exception& error) {
                fail(error.what());
            }
        });
    if (!posted && !bans_->written) fail("the disk is too slow");
    return answer;
}

void Storage::finish() {
    if (bans_) write_bans();
    if (!disk_.wait_until_idle())
        journal_->log(
            LogLevel::error,
            "the disk is stuck, so the last changes to any replays, save or bans are lost");
}

}  // namespace sortie
