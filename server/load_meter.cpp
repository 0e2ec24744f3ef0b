#include "server/load_meter.hpp"

#include <cmath>
#include <utility>

namespace sortie {

void LoadMeter::add(const Turn& turn) {
    const auto skipped = static_cast<double>(turn.skipped);
    const std::scoped_lock lock{mutex_};
    added_.ticks += turn.ticks;
    added_.late += turn.late ? turn.ticks : 0;
    added_.skipped += skipped;
    added_.light_skipped += turn.heavy ? 0 : skipped;
    added_.seconds += std::chrono::duration<double>{turn.took}.count();
}

void LoadMeter::collect(Time now, std::size_t matches, ServerCounters& counters, TickTimes& times) {
    std::unique_lock lock{mutex_};
    const Sums added = std::exchange(added_, {});
    lock.unlock();

    const auto count = static_cast<double>(std::max<std::size_t>(matches, 1));
    const auto take_whole = [&](double Sums::* sum) {
        means_.*sum += added.*sum / count;
        double whole = 0;
        means_.*sum = std::modf(means_.*sum, &whole);
        return static_cast<std::uint64_t>(whole);
    };
    const std::uint64_t ticks = take_whole(&Sums::ticks);
    counters.ticks += ticks;
    counters.late_ticks += take_whole(&Sums::late);
    counters.skipped_ticks += take_whole(&Sums::skipped);
    means_.seconds += added.seconds;
    for (std::uint64_t tick = 0; tick < ticks; ++tick)
        times.add(means_.seconds / static_cast<double>(ticks));
    if (ticks > 0) means_.seconds = 0;

    means_.light_skipped += added.light_skipped / count;
    if (now - second_began_ < std::chrono::seconds{1}) return;
    second_began_ = now;
    seconds_losing_ = std::exchange(means_.light_skipped, 0) >= 1 ? seconds_losing_ + 1 : 0;
}

void LoadMeter::weigh(const std::map<std::uint64_t, Scheduler::Usage>& usage, int threads,
                      int cores) {
    double light = 0;
    double all = 0;
    for (const auto& [id, match] : usage) {
        light += match.heavy ? 0 : match.share;
        all += std::min(match.share, 1.0);
    }
    load_ = std::max(light / std::min(threads, cores), all / cores);
}

}  // namespace sortie
