#include "tools/bench/tick_bench.hpp"

#include "tools/bench/scene.hpp"
#include "tools/bench/stock_tick.hpp"
#include "tools/bots/histogram.hpp"
#include "tools/bots/timing.hpp"

namespace sortie {
namespace {

/// The two kinds of tick take turns of this length: short enough that both meet the same load on
/// the machine. A turn's first tick finds the other's data in the caches, so those must be fewer
/// than one in a hundred, or the 99th percentile would measure the turns.
constexpr int ticks_per_turn = 150;
/// The baseline's speed is tuned after each turn, and takes a few to settle.
constexpr int ticks_per_warm_up_turn = 60;

double cpu_ms() {
    return thread_cpu_seconds() * 1e3;
}

class Meter {
public:
    /// Takes the figures of a single tick, and hands them on.
    TickFigures add(const TickFigures& tick) {
        for_each_field<TickFigures>(
            [&](std::string_view /*name*/, auto figure) { sum_.*figure += tick.*figure; });
        times_.add(static_cast<float>(tick.cpu_ms_per_tick));
        ++ticks_;
        return tick;
    }

    TickFigures figures() const {
        return {sum_.cpu_ms_per_tick / ticks_,
                times_.percentile(99).value_or(0),
                sum_.agents_mean / ticks_,
                sum_.projectiles_mean / ticks_,
                sum_.hits,
                sum_.agent_speed_mean / ticks_};
    }

private:
    TickFigures sum_;
    Histogram times_;
    double ticks_ = 0;
};

std::vector<Vec3> feet_of(const World& world, Team team) {
    std::vector<Vec3> feet;
    for (const auto& [id, agent] : world.agents) {
        if (agent.team == team) feet.push_back(world.bodies.at(id).position);
    }
    return feet;
}

class Bench {
public:
    Bench(ByteView baked_level, const TickBenchPlan& plan)
        : scene_(baked_level, plan.agents, plan.projectiles),
          tick_rate_(scene_.match().stage()->content.match.tick_rate) {
        if (!plan.baseline) return;
        stock_.emplace(*scene_.match().stage(), feet_of(scene_.match().world(), Team::enemies),
                       BenchScene::players);
    }

    TickBenchResult run(int ticks, int turn) {
        TickBenchResult result;
        Meter own;
        Meter baseline;
        for (int done = 0; done < ticks; done += turn) {
            std::vector<StockInput> inputs(std::min(turn, ticks - done));
            Meter own_turn;
            for (StockInput& input : inputs) own.add(own_turn.add(own_tick(result, input)));
            if (!stock_) continue;
            Meter stock_turn;
            for (const StockInput& input : inputs)
                baseline.add(stock_turn.add(stock_tick(*stock_, input)));
            const double stock_speed = std::max(stock_turn.figures().agent_speed_mean, 0.01);
            stock_->scale_speed(
                static_cast<float>(own_turn.figures().agent_speed_mean / stock_speed));
        }
        result.own = own.figures();
        if (stock_) result.baseline = baseline.figures();
        for (auto& [name, ms] : result.system_ms) ms /= ticks;
        return result;
    }

private:
    TickFigures own_tick(TickBenchResult& result, StockInput& for_stock) {
        Match& match = scene_.match();
        const World& world = match.world();
        const std::span<const Command> commands = scene_.prepare_tick();
        const std::vector<Vec3> before = feet_of(world, Team::enemies);
        const std::size_t in_flight = world.projectiles.live.size();

        std::size_t phase = 0;
        double mark = 0;
        const PhaseObserver finished = [&](std::string_view name) {
            if (phase == result.system_ms.size()) result.system_ms.emplace_back(name, 0);
            const double now = cpu_ms();
            result.system_ms[phase++].second += now - std::exchange(mark, now);
        };
        const double started = mark = cpu_ms();
        match.step(commands, finished);
        result.hash = match.hash();
        finished("hash");

        for_stock = {feet_of(world, Team::players),
                     {scene_.top_ups().begin(), scene_.top_ups().end()}};
        for (const Projectile& shot : match.events().launch)
            for_stock.launches.push_back(shot.launch);
        const std::vector<Vec3> after = feet_of(world, Team::enemies);
        double walked = 0;
        for (std::size_t i = 0; i < after.size(); ++i) walked += length(flat(after[i] - before[i]));
        const auto agents = static_cast<double>(after.size());
        return {.cpu_ms_per_tick = mark - started,
                .agents_mean = agents,
                .projectiles_mean = static_cast<double>(in_flight + match.events().launch.size()),
                .hits = std::ssize(match.events().hit),
                .agent_speed_mean = walked / agents * tick_rate_};
    }

    TickFigures stock_tick(StockTick& stock, const StockInput& input) const {
        stock.direct_agents();
        const std::int64_t hits_before = stock.hits();
        const std::size_t in_flight = stock.projectiles() + input.launches.size();
        const double started = cpu_ms();
        stock.step(input);
        return {.cpu_ms_per_tick = cpu_ms() - started,
                .agents_mean = static_cast<double>(stock.agents()),
                .projectiles_mean = static_cast<double>(in_flight),
                .hits = stock.hits() - hits_before,
                .agent_speed_mean = stock.mean_stride() * tick_rate_};
    }

    BenchScene scene_;
    double tick_rate_;
    std::optional<StockTick> stock_;
};

}  // namespace

TickBenchResult run_tick_bench(ByteView baked_level, const TickBenchPlan& plan) {
    Bench bench{baked_level, plan};
    bench.run(plan.warm_up_ticks, ticks_per_warm_up_turn);
    return bench.run(plan.ticks, ticks_per_turn);
}

}  // namespace sortie
