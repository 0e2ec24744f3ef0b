#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <thread>

#include "server/thread_handle.hpp"

namespace sortie {

using Clock = std::function<Time()>;

/// Gives each match its turns when they are due. Light matches share some threads, and the cheaper
/// go first when several are late. A match whose turn runs long keeps the thread that it is on, at
/// a lower priority, and a fresh thread takes over the rest. Until `start`, the owner runs every
/// turn itself, in an order that repeats.
///
/// Only `watch` is for any thread but the owner's.
class Scheduler {
public:
    /// A turn that takes this much CPU makes its match heavy, as does one that blocks for long.
    static constexpr Time heavy_turn = std::chrono::milliseconds{8};
    static constexpr Time blocked_turn = std::chrono::milliseconds{250};
    /// A heavy match rejoins the rest once its turns have been short for this long.
    static constexpr Time cooling_time = std::chrono::seconds{2};

    struct TurnResult {
        Time next_due = Time::max();
        Time played{};  ///< The match's own clock moved on by this much.
    };
    struct Usage {
        double share = 0;  ///< At full speed the match would take this much of a core.
        bool heavy = false;
    };
    using Turn = std::function<TurnResult(const Clock& clock, const Usage& usage)>;

    /// While one of these lives, its match has no turn. They may nest.
    class [[nodiscard]] Pause {
    public:
        Pause(Scheduler& scheduler, std::uint64_t id);
        Pause(const Pause&) = delete;
        Pause& operator=(const Pause&) = delete;
        ~Pause();

    private:
        Scheduler& scheduler_;
        std::uint64_t id_;
    };

    Scheduler() = default;
    Scheduler(const Scheduler&) = delete;
    Scheduler& operator=(const Scheduler&) = delete;
    ~Scheduler();

    void start(int threads, Clock clock);

    void add(std::uint64_t id, Time due, Turn turn);
    /// Waits for any turn of it that is under way.
    void remove(std::uint64_t id);

    /// Runs the turns that are due, unless threads do. Returns when the owner has one to run next.
    Time run_due(Time now);
    /// Relieves any thread whose turn has run long. Call it every few milliseconds.
    void watch();

    std::map<std::uint64_t, Usage> usage() const;

private:
    struct Entry {
        std::uint64_t id = 0;
        Time due{};
        Turn turn;
        Usage usage;
        Time last_cost{};
        int pauses = 0;
        bool running = false;
    };
    struct Worker {
        std::thread thread;
        std::optional<ThreadHandle> handle;
        Entry* entry = nullptr;  // This is the one whose turn it is running.
        Time began{};
        Time cpu_at_start{};
        bool dedicated = false;
        bool finished = false;
    };
    struct Place {
        Time due{};
        std::uint64_t id = 0;
        Entry* entry = nullptr;

        friend bool operator<(const Place& a, const Place& b) {
            return std::pair{a.due, a.id} < std::pair{b.due, b.id};
        }
    };
    using Lock = std::unique_lock<std::mutex>;

    void enqueue(Entry& entry);
    Entry* take_next(Time now);
    void add_worker();
    void dedicate(Worker& worker, Entry& entry);
    void work(Worker& worker);
    void run_turn(Worker& worker, Entry& entry, Lock& lock);
    void serve_alone(Worker& worker, std::uint64_t id, Lock& lock);

    mutable std::mutex mutex_;
    std::condition_variable queue_changed_;
    std::condition_variable entry_changed_;
    Clock clock_;
    std::map<std::uint64_t, Entry> entries_;
    std::set<Place> queue_;  // It has the light matches that are neither running nor paused.
    std::list<Worker> workers_;
    bool has_timekeeper_ = false;  // One idle worker sleeps until the next turn is due.
    bool stopping_ = false;
};

}  // namespace sortie
