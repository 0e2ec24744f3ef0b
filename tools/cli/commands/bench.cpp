#include "shared/core/json.hpp"
#include "shared/core/text.hpp"
#include "sim/stage.hpp"
#include "tools/bench/bandwidth_bench.hpp"
#include "tools/bench/tick_bench.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/commands/game_flags.hpp"
#include "tools/cli/commands/link_flags.hpp"
#include "tools/cli/output.hpp"

namespace sortie {
namespace {

struct TickBench {
    GameFlags game;
    TickBenchPlan plan;
    bool json = false;

    Exit run() const {
        const TickBenchResult result = run_tick_bench(game.open()->level.bytes, plan);
        Json report = to_json_value(result.own);
        for (const auto& [system, ms] : result.system_ms) report["systems"][system] = ms;
        report["hash"] = to_hex(result.hash);
        if (result.baseline) {
            const Json baseline = to_json_value(*result.baseline);
            for (const auto& [key, value] : baseline.items()) report["baseline_" + key] = value;
            report["ratio"] = result.baseline->cpu_ms_per_tick / result.own.cpu_ms_per_tick;
        }
        print_result(report, json);
        return Exit::success;
    }
};

struct BandwidthBench {
    GameFlags game;
    BandwidthPlan given;
    LinkFlags link{.latency_ms = 100, .loss_percent = 2};
    double duration = 30;
    bool json = false;

    Exit run() const {
        BandwidthPlan plan = given;
        plan.link = link.profile();
        plan.duration = from_seconds(duration);
        print_result(to_json_value(run_bandwidth_bench(game.open()->level.bytes, plan)), json);
        return Exit::success;
    }
};

void add_tick_bench(CommandLine& root) {
    const auto bench = std::make_shared<TickBench>();
    TickBenchPlan& plan = bench->plan;
    CommandLine command =
        root.command("bench", "Time the whole tick, with enemies hunting eight players",
                     "sortie bench --level my-map.obj --agents 1000 --projectiles 20000 --baseline",
                     [bench] { return bench->run(); });
    command.number("--agents", plan.agents, 1, 10'000, "Enemies")
        .number("--projectiles", plan.projectiles, 0, 500'000, "Shots kept in flight")
        .number("--ticks", plan.ticks, 1, 1'000'000, "Ticks to time, after the warm-up")
        .flag("--baseline", plan.baseline, "Also time Detour and Bullet used plainly, and compare")
        .json(bench->json);
    bench->game.declare(command);
}

void add_bandwidth_bench(CommandLine& root) {
    const auto bench = std::make_shared<BandwidthBench>();
    BandwidthPlan& plan = bench->given;
    CommandLine command = root.command(
        "bench-net", "Measure one client's traffic in a crowded match, on a virtual link",
        "sortie bench-net --agents 200 --launches 100 --latency 100 --loss 2",
        [bench] { return bench->run(); });
    command.number("--agents", plan.agents, 1, 10'000, "Moving enemies")
        .number("--launches", plan.launches_per_second, 0, 10'000, "Single shots a second")
        .number("--in-waves", plan.in_waves, 0, 100'000,
                "More shots, kept in flight by waves of 500")
        .number("--duration", bench->duration, 1, 3600, "Simulated seconds to measure")
        .number("--seed", plan.seed, 0, ~std::uint64_t{0}, "Seeds the scene and the link's faults");
    bench->link.declare(command);
    command.json(bench->json);
    bench->game.declare(command);
}

}  // namespace

void add_bench_commands(CommandLine& root) {
    add_tick_bench(root);
    add_bandwidth_bench(root);
}

}  // namespace sortie
