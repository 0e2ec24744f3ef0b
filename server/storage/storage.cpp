#include "server/storage/storage.hpp"

#include <cerrno>

#include <fmt/format.h>

#include "server/storage/durable_file.hpp"
#include "server/storage/replay.hpp"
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
    std::optional<LockedFile> lock =
        LockedFile::open(file.string() + ".lock", Opening::existing_or_new);
    if (!lock && errno != EWOULDBLOCK) fail_to_write(file, errno);
    if (!lock) {
        throw InputError{"another server keeps its {} in {}; give each a file of its own", contents,
                         file.string()};
    }
    require_writable(file);
    return lock;
}

std::shared_ptr<ReplayFolder> open_folder(const ServerOptions& options) {
    if (options.record_folder.empty()) return nullptr;
    auto folder = std::make_shared<ReplayFolder>(options.record_folder, options.record_limit);
    if (options.recover && !folder->has_locks())
        throw InputError{"{} has no file locks, which --recover needs to keep servers apart",
                         options.record_folder.string()};
    return folder;
}

std::optional<Signer> signer_for(const std::optional<KeyPair>& key) {
    if (!key) return std::nullopt;
    return Signer{key->public_key,
                  [seed = key->seed](ByteView message) { return sign(message, seed.bytes); }};
}

}  // namespace

Storage::Storage(const ServerOptions& options, std::shared_ptr<Journal> journal,
                 std::shared_ptr<ResultOutbox> outbox)
    : options_(options),
      journal_(std::move(journal)),
      outbox_(std::move(outbox)),
      folder_(open_folder(options)),
      bans_file_(follow_links(options.bans_file)),
      save_file_(follow_links(options.save_file)),
      bans_lock_(claim_file(bans_file_, "bans")),
      save_lock_(claim_file(save_file_, "saved game")),
      disk_(most_waiting_bytes, options.disk_patience, options.stopwatch) {}

std::shared_ptr<Storage::Replay> Storage::begin_replay(std::uint64_t seed) {
    if (!folder_) return nullptr;
    return std::make_shared<Replay>(
        seed, ChunkWriter{FileKind::replay, signer_for(options_.listener.key)}, *this);
}

std::shared_ptr<Storage::Replay> Storage::continue_replay(std::uint64_t seed,
                                                          ReopenedReplay reopened) {
    auto replay = std::make_shared<Replay>(
        seed,
        ChunkWriter{reopened.tail,
                    reopened.is_signed ? signer_for(options_.listener.key) : std::nullopt},
        *this);
    replay->adopt(std::move(reopened.file));
    replay->begin();
    return replay;
}

bool Storage::post(const std::shared_ptr<Replay>& replay, std::size_t bytes,
                   std::function<void()> job) {
    if (replay->failed()) return false;
    if (disk_.post(bytes, std::move(job))) {
        replay->begin();
        return true;
    }
    replay->fail("the disk is too slow");
    if (replay->begun()) disk_.post_always([replay] { replay->stop_running(); });
    return false;
}

bool Storage::append(const std::shared_ptr<Replay>& replay, Chunk chunk) {
    const std::size_t bytes = bytes_in(chunk);
    return post(replay, bytes,
                [replay, chunk = std::move(chunk)]() mutable { replay->append(std::move(chunk)); });
}

void Storage::keep_room(const std::shared_ptr<Replay>& replay, std::string state) {
    const std::size_t bytes = state.size();
    post(replay, bytes, [replay, state = std::move(state)] { replay->keep_room(state); });
}

void Storage::end_replay(const std::shared_ptr<Replay>& replay, std::string result) {
    // Even closing a file can wait for the disk, so that is never left to the caller's thread.
    if (replay && replay->begun()) {
        disk_.post_always([replay, result = std::move(result)] { replay->close(result); });
    } else if (outbox_ && !result.empty()) {
        outbox_->add("", std::move(result));
    }
}

void Storage::offer_replay(const std::shared_ptr<Replay>& replay, std::string result) {
    disk_.post_always([replay, result = std::move(result)] { replay->offer(result); });
}

std::string Storage::file_name(const Replay& replay) {
    return replay.file_name();
}

const char* Storage::crash_file(const Replay& replay) {
    return replay.crash_file();
}

std::future<bool> Storage::barrier() {
    const auto reached = std::make_shared<std::promise<bool>>();
    std::future<bool> answer = reached->get_future();
    if (!disk_.post(1, [reached] { reached->set_value(true); })) return {};
    return answer;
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
    if (outbox_) outbox_->finish();
}

}  // namespace sortie
