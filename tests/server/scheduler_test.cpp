#include "server/scheduler.hpp"

#include <atomic>
#include <future>

#include <gmock/gmock.h>

#include "server/load_meter.hpp"
#include "server/match_clock.hpp"
#include "shared/net/transport/udp_socket.hpp"

namespace sortie::testing {
namespace {

using namespace std::chrono_literals;

/// Watches the threads, as the socket's reader does, until the condition holds.
bool watch_until(Scheduler& scheduler, const std::function<bool()>& holds) {
    for (const Time deadline = monotonic_time() + 120s; !holds();) {
        if (monotonic_time() > deadline) return false;
        scheduler.watch();
        std::this_thread::sleep_for(2ms);
    }
    return true;
}

Scheduler::Turn counting_turn(std::atomic<int>& turns) {
    return [&turns](const Clock& clock, const Scheduler::Usage& /*usage*/) {
        ++turns;
        return Scheduler::TurnResult{clock() + 1ms, 1ms};
    };
}

TEST(Scheduling, WithNoThreadsTurnsRunInTheOrderOfTheirTimes) {
    Scheduler scheduler;
    std::string order;
    const auto every = [&](char name, Time period) {
        return [&order, name, period, due = Time{}](const Clock&, const Scheduler::Usage&) mutable {
            order += name;
            return Scheduler::TurnResult{due += period, period};
        };
    };
    scheduler.add(2, {}, every('b', 25ms));
    scheduler.add(1, {}, every('a', 10ms));
    EXPECT_EQ(scheduler.run_due(30ms), 40ms);
    EXPECT_EQ(order, "abaaba");

    const Scheduler::Pause paused{scheduler, 1};
    EXPECT_EQ(scheduler.run_due(50ms), 75ms);
    EXPECT_EQ(order, "abaabab");
}

TEST(Scheduling, AMatchThatIsStuckInItsTurnStallsNoOther) {
    std::promise<void> release;
    std::atomic<int> turns = 0;
    Scheduler scheduler;
    scheduler.add(1, {}, [stuck = release.get_future().share()](const auto&, const auto&) {
        stuck.wait();
        return Scheduler::TurnResult{};
    });
    scheduler.add(2, {}, counting_turn(turns));
    scheduler.start(1, monotonic_time);

    EXPECT_TRUE(watch_until(scheduler, [&] { return turns > 20; }));
    EXPECT_TRUE(scheduler.usage().at(1).heavy);
    release.set_value();
}

TEST(Scheduling, AMatchIsHeavyOnlyWhileItsTurnsAreCostly) {
    std::atomic<bool> costly = true;
    Scheduler scheduler;
    scheduler.add(1, {}, [&](const Clock& clock, const Scheduler::Usage& /*usage*/) {
        const ThreadHandle thread;
        const Time until = thread.cpu_time() + 2 * Scheduler::heavy_turn;
        while (costly && thread.cpu_time() < until) {
        }
        return Scheduler::TurnResult{clock() + 1ms, Scheduler::heavy_turn};
    });
    scheduler.start(1, monotonic_time);

    EXPECT_TRUE(watch_until(scheduler, [&] { return scheduler.usage().at(1).share > 1; }));
    EXPECT_TRUE(scheduler.usage().at(1).heavy);
    costly = false;
    EXPECT_TRUE(watch_until(scheduler, [&] { return !scheduler.usage().at(1).heavy; }));
}

TEST(Scheduling, APausedMatchHasNoTurnWhileOthersDo) {
    std::atomic<int> own = 0;
    std::atomic<int> others = 0;
    Scheduler scheduler;
    scheduler.add(1, {}, counting_turn(own));
    scheduler.add(2, {}, counting_turn(others));
    scheduler.start(2, monotonic_time);
    int before = 0;
    {
        const Scheduler::Pause paused{scheduler, 1};
        before = own;
        const int wanted = others + 20;
        EXPECT_TRUE(watch_until(scheduler, [&] { return others > wanted; }));
        EXPECT_EQ(own, before);
    }
    EXPECT_TRUE(watch_until(scheduler, [&] { return own > before; }));
}

TEST(Scheduling, AMatchAtHalfSpeedSaysSoButOneStallDoesNot) {
    MatchClock clock{{}, 50};
    Time now = 5s;
    EXPECT_EQ(clock.skip_lost_time(now, 1), 250 - MatchClock::most_catch_up);
    EXPECT_EQ(clock.pace_percent(), 100);
    for (int tick = 0; tick < 300; ++tick) {
        clock.advance();
        clock.skip_lost_time(now += 40ms, 1);
    }
    EXPECT_NEAR(clock.pace_percent(), 50, 2);
}

TEST(Scheduling, LoadCountsAHeavyMatchAsOneCoreAtMost) {
    LoadMeter meter;
    meter.weigh({{1, {.share = 5, .heavy = true}}, {2, {.share = 0.2}}}, 4, 4);
    EXPECT_DOUBLE_EQ(meter.load(), 0.3);
    EXPECT_FALSE(meter.is_overloaded());
    meter.weigh({{1, {.share = 0.5}}, {2, {.share = 0.4}}}, 1, 4);
    EXPECT_TRUE(meter.is_overloaded());
}

}  // namespace
}  // namespace sortie::testing
