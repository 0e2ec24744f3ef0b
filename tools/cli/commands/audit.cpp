#include "tools/bench/audit.hpp"

#include <fmt/core.h>

#include "shared/core/json.hpp"
#include "tools/bench/autoplay.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/commands/game_flags.hpp"
#include "tools/cli/commands/loadout_flags.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/script_console.hpp"

namespace sortie {
namespace {

struct AuditFlags {
    GameFlags game;
    LoadoutFlags loadouts;
    std::int64_t seed = 1;
    int runs = 20;
    std::int64_t ticks = 18'000;
    int bots = 4;
    bool json = false;

    void play(const std::shared_ptr<const Stage>& stage, std::uint64_t own_seed,
              AuditFigures& figures, std::vector<std::string>& findings,
              ScriptConsole& console) const {
        Match match{stage, game.setup(*stage, {.seed = own_seed, .seats = bots})};
        Auditor auditor{figures, findings};
        autoplay(match, bots, loadouts.turns(stage->content), ticks,
                 [&](std::span<const Command> /*commands*/) {
                     auditor.watch(match);
                     console.watch(match);
                     return true;
                 });
        const World& world = match.world();
        ++figures.runs;
        figures.script_errors += world.score.script_errors;
        figures.won += world.score.outcome == Outcome::won ? 1 : 0;
        figures.lost += world.score.outcome == Outcome::lost ? 1 : 0;
    }

    Exit run() const {
        constexpr std::size_t most_listed = 100;
        const std::shared_ptr<const Stage> stage = game.open();
        AuditFigures figures;
        ScriptConsole console;
        Json listed = Json::array();
        for (std::int64_t own_seed = seed; own_seed < seed + runs; ++own_seed) {
            std::vector<std::string> findings;
            play(stage, own_seed, figures, findings, console);
            for (const std::string& finding : findings) {
                if (listed.size() < most_listed)
                    listed.push_back(fmt::format("seed {}, {}", own_seed, finding));
            }
        }
        const auto share_of = [&](std::int64_t agents) {
            return static_cast<double>(agents) /
                   static_cast<double>(std::max<std::int64_t>(figures.agents_with_goal, 1));
        };
        const bool passed = check_script_errors(figures.script_errors) &&
                            figures.ticket_violations == 0 && figures.left_level == 0 &&
                            share_of(figures.stuck + figures.never_arrived) < 0.01;
        Json result{{"status", passed ? "ok" : "failed"}};
        result.update(to_json_value(figures));
        result["stuck_share"] = share_of(figures.stuck);
        result["findings"] = listed;
        print_result(result, json);
        return passed ? Exit::success : Exit::check_failed;
    }
};

}  // namespace

void add_audit_command(CommandLine& root) {
    const auto flags = std::make_shared<AuditFlags>();
    CommandLine command = root.command(
        "audit", "Play many seeds, and check tickets, falls and agents that never arrive",
        "sortie audit --level my-map.glb --runs 20", [flags] { return flags->run(); });
    command.number("--seed", flags->seed, 0, std::int64_t{1} << 62U, "The first match's seed")
        .number("--runs", flags->runs, 1, 100'000, "Matches, each with the next seed")
        .number("--ticks", flags->ticks, 1, 1'000'000'000,
                "Stop each here, unless it is won or lost sooner")
        .number("--bots", flags->bots, 1, max_seats, "Autoplay players")
        .json(flags->json);
    flags->loadouts.declare(command);
    flags->game.declare(command);
}

}  // namespace sortie
