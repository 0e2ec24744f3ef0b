#include "server/storage/result_outbox.hpp"

#include <algorithm>
#include <cerrno>
#include <condition_variable>
#include <deque>
#include <set>

#include <fmt/format.h>

#include "server/http/http.hpp"
#include "server/storage/durable_file.hpp"
#include "server/storage/locked_file.hpp"
#include "shared/core/error.hpp"
#include "shared/core/files.hpp"
#include "shared/core/text.hpp"
#include "shared/net/transport/udp_socket.hpp"

namespace sortie {

struct ResultOutbox::State {
    static constexpr std::size_t most_result_bytes = 64U << 20U;

    struct Item {
        std::string replay;
        std::string held;  ///< This is empty if the result is in the folder.
    };

    HttpUrl url;
    KeyPair key;
    std::filesystem::path folder;
    std::shared_ptr<Journal> journal;

    std::mutex mutex;
    std::condition_variable changed;
    // New results go first, so that those which the backend keeps refusing hold none up.
    std::deque<Item> fresh;
    std::deque<Item> tried;
    std::optional<Item> under_way;
    std::set<std::string> filed;
    bool hurried = false;
    bool closing = false;
    std::uint64_t failures = 0;

    std::string last_failure;  // Only the posting thread uses this.

    std::filesystem::path file_of(const std::string& replay) const {
        return (folder / replay).replace_extension(".json");
    }

    // The caller of these three holds the mutex.

    std::size_t count() const { return fresh.size() + tried.size() + (under_way ? 1 : 0); }

    void queue(Item item) {
        if (item.held.empty() && !filed.insert(item.replay).second) return;
        fresh.push_back(std::move(item));
        changed.notify_all();
    }

    std::vector<std::string> only_in_memory() const {
        std::vector<std::string> results;
        const auto note = [&](const Item& item) {
            if (!item.held.empty()) results.push_back(item.held);
        };
        std::ranges::for_each(fresh, note);
        std::ranges::for_each(tried, note);
        if (under_way) note(*under_way);
        return results;
    }

    void sweep() {
        namespace fs = std::filesystem;
        std::set<std::string> found;
        std::error_code error;
        for (fs::directory_iterator entry{folder, error};
             !error && entry != end(entry) && found.size() < most_waiting; entry.increment(error)) {
            if (entry->path().extension() == ".json")
                found.insert(entry->path().stem().string() + ".replay");
        }
        const std::scoped_lock lock{mutex};
        for (const std::string& replay : found) {
            if (count() < most_waiting) queue({replay});
        }
    }

    void post(const std::string& replay, const std::string& result) const {
        // The words keep the signature from passing for one of anything else.
        const Signature signature = sign(as_bytes("sortie result" + result), key.seed.bytes);
        HttpRequest request{"POST", url.target, "", result};
        request.headers = {{"Host", url.host},
                           {"Sortie-Key", to_hex(key.public_key)},
                           {"Sortie-Signature", to_hex(signature)}};
        if (!replay.empty()) request.headers.emplace_back("Sortie-Replay", printable(replay));
        const unsigned status =
            http_request(resolve_addresses(url.host_and_port), request, post_timeout).status;
        if (status / 100 != 2) throw InputError{"{} gave status {}", url.host, status};
        journal->count(&ServerCounters::results_posted);
    }

    /// Returns false if another server is posting it just now.
    bool post_from_folder(const std::string& replay) const {
        const std::filesystem::path path = file_of(replay);
        const std::optional<LockedFile> lock = LockedFile::open(path, Opening::existing);
        if (!lock && errno == EWOULDBLOCK) return false;
        if (!std::filesystem::exists(path)) return true;
        post(replay, std::string{as_text(read_file(path, most_result_bytes))});
        std::filesystem::remove(path);
        return true;
    }

    bool deliver(const Item& item) {
        try {
            if (item.held.empty() && !post_from_folder(item.replay)) return false;
            if (!item.held.empty()) post(item.replay, item.held);
            last_failure.clear();
            return true;
        } catch (const std::exception& error) {
            journal->count(&ServerCounters::result_post_failures);
            if (std::exchange(last_failure, error.what()) != error.what())
                journal->log(LogLevel::warning,
                             fmt::format("a result was not accepted, and will be posted again: {}",
                                         error.what()));
            return false;
        }
    }

    /// Posts the next result, if one comes before long. Returns false if it was not accepted.
    bool post_next() {
        std::unique_lock lock{mutex};
        changed.wait_for(lock, sweep_interval, [&] { return closing || count() > 0; });
        if (closing || count() == 0) return true;
        std::deque<Item>& from = fresh.empty() ? tried : fresh;
        const Item item = from.front();
        from.pop_front();
        under_way = item;
        hurried = false;
        lock.unlock();
        const bool accepted = deliver(item);
        lock.lock();
        under_way.reset();
        if (accepted) {
            filed.erase(item.replay);
        } else {
            tried.push_back(item);
            ++failures;
        }
        changed.notify_all();
        return accepted;
    }

    void serve() {
        Time pause{};
        Time next_sweep{};
        while (true) {
            if (!folder.empty() && monotonic_time() >= next_sweep) {
                sweep();
                next_sweep = monotonic_time() + sweep_interval;
            }
            pause = post_next() ? Time{} : std::clamp(2 * pause, shortest_pause, longest_pause);
            std::unique_lock lock{mutex};
            changed.wait_for(lock, pause, [&] { return closing || hurried; });
            hurried = false;
            if (closing) return;
        }
    }
};

ResultOutbox::ResultOutbox(HttpUrl url, const KeyPair& key,
                           const std::filesystem::path& record_folder,
                           std::shared_ptr<Journal> journal)
    : state_(std::make_shared<State>()) {
    state_->url = std::move(url);
    state_->key = key;
    if (!record_folder.empty()) state_->folder = record_folder / "outbox";
    state_->journal = std::move(journal);
    thread_ = std::thread{[state = state_] { state->serve(); }};
}

ResultOutbox::~ResultOutbox() {
    {
        const std::scoped_lock lock{state_->mutex};
        state_->closing = true;
    }
    state_->changed.notify_all();
    // It may be waiting for a backend or a disk, and it owns all that it uses.
    thread_.detach();
}

void ResultOutbox::add(const std::string& replay, std::string result) {
    if (!replay.empty()) {
        try {
            std::filesystem::create_directory(state_->folder);
            write_durably(state_->file_of(replay), as_bytes(result));
            result.clear();
        } catch (const std::exception& error) {
            state_->journal->log(LogLevel::error,
                                 fmt::format("a result waits only in memory: {}", error.what()));
        }
    }
    const std::scoped_lock lock{state_->mutex};
    state_->queue({replay, std::move(result)});
}

std::size_t ResultOutbox::waiting() const {
    const std::scoped_lock lock{state_->mutex};
    return state_->count();
}

void ResultOutbox::finish() {
    State& state = *state_;
    std::unique_lock lock{state.mutex};
    state.hurried = true;
    state.changed.notify_all();
    // What is in the folder can wait for the next server, so one failure is enough to stop at.
    state.changed.wait_for(lock, patience_at_the_end, [&, before = state.failures] {
        return state.count() == 0 || (state.failures > before && state.only_in_memory().empty());
    });
    const std::vector<std::string> held = state.only_in_memory();
    for (const std::string& result : held) {
        state.journal->log(LogLevel::error, "the backend has not accepted this result: " +
                                                result.substr(0, result.find('\n')));
    }
    if (state.count() > held.size()) {
        state.journal->log(LogLevel::warning,
                           fmt::format("{} results wait in {} for the next server",
                                       state.count() - held.size(), state.folder.string()));
    }
}

}  // namespace sortie
