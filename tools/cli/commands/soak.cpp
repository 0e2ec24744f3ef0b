#include "tools/bench/soak.hpp"

#include "tools/cli/commands/commands.hpp"
#include "tools/cli/commands/game_flags.hpp"
#include "tools/cli/interrupt.hpp"
#include "tools/cli/output.hpp"

namespace sortie {

namespace {

struct SoakFlags {
    GameFlags game;
    SoakPlan plan;
    std::string record;
    bool json = false;

    Exit run() {
        catch_interrupts();
        plan.record_folder = record;
        plan.keep_going = [](double /*hours_done*/) { return !interrupted(); };
        const std::shared_ptr<const Stage> stage = game.open();
        plan.setup = game.setup(*stage);
        const SoakFigures figures = run_soak(stage, plan);
        print_result(to_json_value(figures), json);
        return figures.match_faults == 0 ? Exit::success : Exit::check_failed;
    }
};

}  // namespace

void add_soak_command(CommandLine& root) {
    const auto soak = std::make_shared<SoakFlags>();
    CommandLine command = root.command(
        "bench-soak", "Follow a server's memory through simulated hours of bots coming and going",
        "sortie bench-soak --hours 24", [soak] { return soak->run(); });
    command.number("--hours", soak->plan.hours, 0.001, 10'000, "Simulated hours")
        .number("--bots", soak->plan.bots, 1, 256,
                "The most bots at once; half as many, on average")
        .number("--churn", soak->plan.mean_stay_seconds, 5, 1e6,
                "Seconds that a bot stays, on average")
        .text("--record", soak->record, "Record too, into this folder, which is kept under 50 MB")
        .json(soak->json);
    soak->game.declare(command);
}

}  // namespace sortie
