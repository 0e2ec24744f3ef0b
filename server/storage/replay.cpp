#include "server/storage/replay.hpp"

#include <cerrno>
#include <fstream>

#include <fmt/format.h>

#include "server/storage/durable_file.hpp"
#include "server/storage/running_files.hpp"
#include "shared/core/files.hpp"

namespace sortie {

Storage::Replay::Replay(std::uint64_t seed, ChunkWriter writer, const Storage& storage)
    : seed_(seed),
      writer_(std::move(writer)),
      folder_(storage.folder_),
      journal_(storage.journal_),
      outbox_(storage.outbox_),
      after_write_(storage.options_.after_write) {}

void Storage::Replay::fail(std::string_view cause) {
    if (failed_.exchange(true)) return;
    journal_->count(&ServerCounters::recording_failures);
    journal_->log(
        LogLevel::error,
        fmt::format("the replay of seed {} is truncated, and the match goes on unrecorded: {}",
                    seed_, cause));
}

LockedFile& Storage::Replay::adopt(LockedFile file) {
    path_ = file.path();
    crash_file_ = RunningFiles{path_}.crashes.string();
    named_ = true;
    return file_.emplace(std::move(file));
}

LockedFile& Storage::Replay::opened(bool recoverable) {
    if (file_) return *file_;
    LockedFile& file = adopt(folder_->begin_replay(seed_, recoverable));
    after_write_(path_);
    return file;
}

template <class Write>
void Storage::Replay::attempt(const Write& write) {
    try {
        if (!broken_) write();
    } catch (const std::exception& error) {
        broken_ = true;
        if (stop_running()) file_.reset();
        fail(error.what());
    }
}

void Storage::Replay::append(Chunk chunk) {
    attempt([&] {
        LockedFile& file = opened(false);
        const Bytes framed = writer_.frame(std::move(chunk));
        folder_->make_room(framed.size());
        file.append(framed);
        after_write_(path_);
    });
}

void Storage::Replay::keep_room(const std::string& state) {
    attempt([&] {
        const RunningFiles running{opened(true).path()};
        write_privately(running.room, as_bytes(state));
        after_write_(running.room);
    });
}

bool Storage::Replay::stop_running() {
    if (!file_) return true;
    const RunningFiles running{path_};
    const bool removed = running.remove();
    after_write_(running.room);
    return removed;
}

void Storage::Replay::close(const std::string& result) {
    attempt([&] {
        if (!file_) return;
        folder_->make_room(result.size());
        if (!result.empty()) {
            write_file(ReplayFolder::result_beside(path_), as_bytes(result));
            after_write_(ReplayFolder::result_beside(path_));
        }
        journal_->log(LogLevel::info, fmt::format("the match with seed {} has its replay in {}",
                                                  seed_, path_.string()));
    });
    if (outbox_ && !result.empty()) outbox_->add(file_name(), result);
    stop_running();
    file_.reset();
}

void Storage::Replay::offer(const std::string& result) {
    attempt([&] {
        const RunningFiles running{path_};
        if (!std::ofstream{running.offer}) fail_to_write(running.offer, errno);
        after_write_(running.offer);
    });
    if (failed_) close(result);
    file_.reset();
}

}  // namespace sortie
