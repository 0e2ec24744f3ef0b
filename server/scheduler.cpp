#include "server/scheduler.hpp"

#include <algorithm>
#include <utility>

namespace sortie {

using namespace std::chrono_literals;

Scheduler::Pause::Pause(Scheduler& scheduler, std::uint64_t id) : scheduler_(scheduler), id_(id) {
    Lock lock{scheduler.mutex_};
    const auto found = scheduler.entries_.find(id);
    if (found == scheduler.entries_.end()) return;
    Entry& entry = found->second;
    ++entry.pauses;
    scheduler.entry_changed_.wait(lock, [&] { return !entry.running; });
    scheduler.queue_.erase({entry.due, id});
}

Scheduler::Pause::~Pause() {
    const Lock lock{scheduler_.mutex_};
    const auto found = scheduler_.entries_.find(id_);
    if (found == scheduler_.entries_.end()) return;
    --found->second.pauses;
    scheduler_.enqueue(found->second);
    scheduler_.queue_changed_.notify_all();
    scheduler_.entry_changed_.notify_all();
}

Scheduler::~Scheduler() {
    {
        const Lock lock{mutex_};
        stopping_ = true;
    }
    queue_changed_.notify_all();
    entry_changed_.notify_all();
    for (Worker& worker : workers_) worker.thread.join();
}

void Scheduler::start(int threads, Clock clock) {
    const Lock lock{mutex_};
    clock_ = std::move(clock);
    for (int count = 0; count < threads; ++count) add_worker();
}

void Scheduler::add(std::uint64_t id, Time due, Turn turn) {
    const Lock lock{mutex_};
    enqueue(entries_[id] = {id, due, std::move(turn)});
    queue_changed_.notify_all();
}

void Scheduler::remove(std::uint64_t id) {
    const Pause paused{*this, id};
    const Lock lock{mutex_};
    entries_.erase(id);
    entry_changed_.notify_all();
}

void Scheduler::enqueue(Entry& entry) {
    if (entry.pauses == 0 && !entry.usage.heavy && entry.due != Time::max())
        queue_.insert({entry.due, entry.id, &entry});
}

Scheduler::Entry* Scheduler::take_next(Time now) {
    // A costly turn gives way to cheap ones, but only for a while, so that none starves.
    static constexpr int patience_for_cost = 32;
    constexpr int most_compared = 16;
    const auto deadline = [](const Place& place) {
        return place.due + patience_for_cost * place.entry->last_cost;
    };
    auto best = queue_.begin();
    if (best == queue_.end() || best->due > now) return nullptr;
    auto other = std::next(best);
    for (int count = 1; count < most_compared && other != queue_.end() && other->due <= now;
         ++count, ++other) {
        if (deadline(*other) < deadline(*best)) best = other;
    }
    return queue_.extract(best).value().entry;
}

Time Scheduler::run_due(Time now) {
    if (clock_) return Time::max();
    const Clock still = [now] { return now; };
    while (Entry* entry = take_next(now)) {
        entry->due = entry->turn(still, entry->usage).next_due;
        enqueue(*entry);
    }
    return queue_.empty() ? Time::max() : queue_.begin()->due;
}

void Scheduler::add_worker() {
    workers_.remove_if([](Worker& worker) {
        if (worker.finished) worker.thread.join();
        return worker.finished;
    });
    Worker& worker = workers_.emplace_back();
    worker.thread = std::thread{[this, &worker] { work(worker); }};
}

void Scheduler::dedicate(Worker& worker, Entry& entry) {
    if (stopping_ || std::exchange(worker.dedicated, true)) return;
    entry.usage.heavy = true;
    // A thread inherits its maker's priority, so the new one comes first.
    add_worker();
    if (worker.handle) worker.handle->lower_priority();
}

void Scheduler::watch() {
    const Lock lock{mutex_};
    if (!clock_) return;
    const Time now = clock_();
    const auto is_overdue = [&](const Worker& worker) {
        if (!worker.entry || worker.dedicated || now - worker.began < heavy_turn) return false;
        return now - worker.began >= blocked_turn ||
               (worker.handle && worker.handle->cpu_time() - worker.cpu_at_start >= heavy_turn);
    };
    const auto overdue = std::ranges::find_if(workers_, is_overdue);
    if (overdue != workers_.end()) dedicate(*overdue, *overdue->entry);
}

void Scheduler::run_turn(Worker& worker, Entry& entry, Lock& lock) {
    entry.running = true;
    worker.entry = &entry;
    worker.began = clock_();
    const Usage usage = entry.usage;
    lock.unlock();
    const TurnResult result = entry.turn(clock_, usage);
    const Time cpu = worker.handle ? worker.handle->cpu_time() : Time{};
    lock.lock();
    worker.entry = nullptr;
    entry.running = false;
    entry.due = result.next_due;
    entry.last_cost = cpu - std::exchange(worker.cpu_at_start, cpu);

    // The share is a mean over about the last second of play, or of CPU if that is less play.
    const std::chrono::duration<double> cost = entry.last_cost;
    const std::chrono::duration<double> played = std::max<Time>(result.played, 1ms);
    const double weight = std::min(std::max(played, cost).count(), 0.1);
    entry.usage.share += weight * (std::min(cost / played, 10.0) - entry.usage.share);
    if (entry.pauses > 0) entry_changed_.notify_all();
}

void Scheduler::work(Worker& worker) {
    // Waking for each of many turns would cost more than they do.
    constexpr Time wake_step = 2ms;
    Lock lock{mutex_};
    worker.cpu_at_start = worker.handle.emplace().cpu_time();
    while (!stopping_ && !worker.dedicated) {
        const Time now = clock_();
        if (Entry* entry = take_next(now)) {
            if (!queue_.empty() && !has_timekeeper_) queue_changed_.notify_one();
            run_turn(worker, *entry, lock);
            if (entry->last_cost >= heavy_turn) dedicate(worker, *entry);
            if (worker.dedicated) {
                serve_alone(worker, entry->id, lock);
            } else {
                enqueue(*entry);
                if (has_timekeeper_ && !queue_.empty() && queue_.begin()->entry == entry)
                    queue_changed_.notify_all();
            }
        } else if (queue_.empty() || has_timekeeper_) {
            queue_changed_.wait(lock);
        } else {
            has_timekeeper_ = true;
            const Time due = queue_.begin()->due;
            queue_changed_.wait_for(lock, (due / wake_step + 1) * wake_step - now);
            has_timekeeper_ = false;
        }
    }
    worker.finished = true;
}

void Scheduler::serve_alone(Worker& worker, std::uint64_t id, Lock& lock) {
    Time last_heavy = clock_();
    for (auto found = entries_.find(id); !stopping_ && found != entries_.end();
         found = entries_.find(id)) {
        Entry& entry = found->second;
        const Time now = clock_();
        if (now - last_heavy >= cooling_time) {
            entry.usage.heavy = false;
            enqueue(entry);
            queue_changed_.notify_all();
            return;
        }
        if (entry.pauses > 0 || entry.due > now) {
            entry_changed_.wait_for(
                lock, entry.pauses > 0 ? cooling_time : std::min(entry.due - now, cooling_time));
            continue;
        }
        run_turn(worker, entry, lock);
        if (entry.last_cost >= heavy_turn / 2) last_heavy = clock_();
    }
}

std::map<std::uint64_t, Scheduler::Usage> Scheduler::usage() const {
    const Lock lock{mutex_};
    std::map<std::uint64_t, Usage> all;
    for (const auto& [id, entry] : entries_) all.emplace_hint(all.end(), id, entry.usage);
    return all;
}

}  // namespace sortie
