#include <fmt/core.h>

#include "shared/core/error.hpp"
#include "shared/core/json.hpp"
#include "shared/core/text.hpp"
#include "sim/stage.hpp"
#include "tools/bench/bandwidth_bench.hpp"
#include "tools/bench/game_bench.hpp"
#include "tools/bench/tick_bench.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/commands/game_flags.hpp"
#include "tools/cli/commands/link_flags.hpp"
#include "tools/cli/commands/loadout_flags.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/script_console.hpp"

namespace sortie {
namespace {

struct TickBench {
    GameFlags game;
    LoadoutFlags loadouts;
    std::optional<int> agents;
    std::optional<int> projectiles;
    std::optional<int> ticks;
    bool with_baseline = false;
    bool own_game = false;
    std::optional<int> bots;
    std::optional<std::uint64_t> seed;
    bool json = false;

    Exit run() const { return own_game ? time_game() : time_scene(); }

    Exit time_game() const {
        constexpr int usual_ticks = 18'000;
        if (agents || projectiles || with_baseline)
            throw InputError{
                "--autoplay plays the pack's own game; leave out --agents, --projectiles and "
                "--baseline"};
        const std::shared_ptr<const Stage> stage = game.open();
        const MatchSetup setup =
            game.setup(*stage, {.seed = seed.value_or(1), .seats = bots.value_or(4)});
        const LoadoutTurns turns = loadouts.turns(stage->content);
        const GameBenchFigures figures =
            run_game_bench(stage, {setup, turns, ticks.value_or(usual_ticks)});
        Json report = to_json_value(figures);
        for (std::size_t i = 0; !json && i < figures.handlers.size(); ++i) {
            const HandlerFigures& row = figures.handlers[i];
            report["handlers"][i] =
                fmt::format("{:5.1f}% {:9} calls of {:8.2f} us  {}", 100 * row.share, row.calls,
                            row.us_per_call, row.handler);
        }
        print_result(report, json);
        return check_script_errors(figures.script_errors) ? Exit::success : Exit::check_failed;
    }

    Exit time_scene() const {
        if (bots || seed || loadouts.given() || game.has_params())
            throw InputError{"--bots, --seed, --loadout and --param need --autoplay"};
        TickBenchPlan plan{.baseline = with_baseline};
        plan.agents = agents.value_or(plan.agents);
        plan.projectiles = projectiles.value_or(plan.projectiles);
        plan.ticks = ticks.value_or(plan.ticks);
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
        print_result(to_json_value(run_bandwidth_bench(game.open(), plan)), json);
        return Exit::success;
    }
};

void add_tick_bench(CommandLine& root) {
    const auto bench = std::make_shared<TickBench>();
    CommandLine command = root.command(
        "bench", "Time the whole tick, with enemies hunting eight players, or in a pack's own game",
        "sortie bench --level my-map.obj --agents 1000 --projectiles 20000 --baseline\n"
        "  sortie bench --autoplay --pack my-game",
        [bench] { return bench->run(); });
    command.number("--agents", bench->agents, 1, 10'000, "Enemies; by default, 1000")
        .number("--projectiles", bench->projectiles, 0, 500'000,
                "Shots kept in flight; by default, 20000")
        .number("--ticks", bench->ticks, 1, 1'000'000,
                "Ticks to time: 600 after a warm-up, or with --autoplay, up to 18000")
        .flag("--baseline", bench->with_baseline,
              "Also time Detour and Bullet used plainly, and compare")
        .flag("--autoplay", bench->own_game,
              "Time the pack's own game instead, and each of its scripts' handlers")
        .number("--bots", bench->bots, 1, max_seats, "That game's players; by default, 4")
        .number("--seed", bench->seed, 0, ~std::uint64_t{0}, "That game's seed; by default, 1")
        .json(bench->json);
    bench->loadouts.declare(command);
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
        .number("--client-rate", plan.client_bytes_per_second, 4000, 1'000'000,
                "The client's budget, in bytes a second")
        .number("--seats", plan.seats, 0, max_seats,
                "Play the pack's own game instead, with autoplay in all of these but one")
        .number("--duration", bench->duration, 1, 3600, "Simulated seconds to measure")
        .number("--seed", plan.seed, 0, ~std::uint64_t{0}, "Seeds the scene and the link's faults");
    bench->link.declare(command);
    command.json(bench->json);
    bench->game.declare_without_params(command);
}

}  // namespace

void add_bench_commands(CommandLine& root) {
    add_tick_bench(root);
    add_bandwidth_bench(root);
}

}  // namespace sortie
