#include "tools/bench/game_bench.hpp"

#include <algorithm>
#include <map>

#include "shared/core/text.hpp"
#include "tools/bots/histogram.hpp"
#include "tools/bots/timing.hpp"

namespace sortie {
namespace {

/// Gives the seconds that a timed stretch with nothing in it seems to take.
double clock_cost() {
    std::array<double, 1001> samples{};
    for (double& sample : samples) {
        const double started = thread_cpu_seconds();
        sample = thread_cpu_seconds() - started;
    }
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
}

/// Adds up each handler's time, without that of any handler that runs inside it.
class HandlerClock {
public:
    struct Sum {
        std::int64_t calls = 0;
        double seconds = 0;
    };

    explicit HandlerClock(double cost) : cost_(cost) {}

    void observe(std::string_view handler, bool ended) {
        if (!running_.empty()) running_.back()->seconds += thread_cpu_seconds() - mark_ - cost_;
        if (!ended) {
            Sum& sum = sums_[std::string{handler}];
            ++sum.calls;
            running_.push_back(&sum);
        } else if (!running_.empty()) {
            running_.pop_back();
        }
        if (!running_.empty()) mark_ = thread_cpu_seconds();
    }

    const std::map<std::string, Sum>& sums() const { return sums_; }

private:
    double cost_;
    double mark_ = 0;
    std::map<std::string, Sum> sums_;
    std::vector<Sum*> running_;
};

void add_handlers(GameBenchFigures& figures, const HandlerClock& clock) {
    for (const auto& [handler, sum] : clock.sums()) {
        const double ms = std::max(sum.seconds, 0.0) * 1e3;
        const double ms_per_tick = ms / static_cast<double>(figures.ticks);
        figures.handlers.push_back({handler, sum.calls, ms * 1e3 / static_cast<double>(sum.calls),
                                    ms_per_tick, ms_per_tick / figures.cpu_ms_per_tick});
        figures.script_ms_per_tick += ms_per_tick;
    }
    figures.script_share = figures.script_ms_per_tick / figures.cpu_ms_per_tick;
    std::ranges::sort(figures.handlers, std::greater{}, &HandlerFigures::ms_per_tick);
}

}  // namespace

GameBenchFigures run_game_bench(const std::shared_ptr<const Stage>& stage,
                                const GameBenchPlan& plan) {
    // Turns are short, so that both matches meet the same load on the machine.
    constexpr Tick turn = 150;
    Match timed{stage, plan.setup};
    Match observed{stage, plan.setup};
    const World& world = timed.world();
    const std::vector<Command> first = autoplay_commands(world, plan.setup.seats, plan.loadouts);
    const auto commands_for = [&](const Match& match) {
        return std::span{first}.first(match.world().now == plan.setup.start_tick ? first.size()
                                                                                 : 0);
    };
    const auto goes_on = [&] {
        return world.now < plan.last_tick && world.score.outcome == Outcome::running;
    };

    const double cost = clock_cost();
    HandlerClock clock{cost};
    const HandlerObserver observer = std::bind_front(&HandlerClock::observe, &clock);
    GameBenchFigures figures{.clock_us = cost * 1e6,
                             .script_bytes_start = timed.script_memory(),
                             .script_bytes_peak = timed.script_memory()};
    Histogram tick_ms;
    std::uint64_t hash = 0;
    while (goes_on()) {
        for (const Tick end = world.now + turn; world.now < end && goes_on(); ++figures.ticks) {
            const double started = thread_cpu_seconds();
            timed.step(commands_for(timed));
            hash = timed.hash();
            const double ms = (thread_cpu_seconds() - started - cost) * 1e3;
            figures.cpu_ms_per_tick += ms;
            tick_ms.add(static_cast<float>(ms));
            figures.script_bytes_peak = std::max(figures.script_bytes_peak, timed.script_memory());
        }
        while (observed.world().now < world.now)
            observed.step(commands_for(observed), {}, observer);
    }
    figures.outcome = world.score.outcome;
    figures.cpu_ms_per_tick /= static_cast<double>(figures.ticks);
    figures.cpu_ms_p99 = tick_ms.percentile(99).value_or(0);
    figures.script_bytes_end = timed.script_memory();
    figures.script_errors = world.score.script_errors;
    figures.hash = to_hex(hash);
    add_handlers(figures, clock);
    return figures;
}

}  // namespace sortie
