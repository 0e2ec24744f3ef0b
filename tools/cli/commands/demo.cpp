#include <cstdlib>

#include "shared/core/error.hpp"
#include "shared/core/json.hpp"
#include "shared/core/text.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/commands/game_flags.hpp"
#include "tools/cli/commands/link_flags.hpp"
#include "tools/cli/commands/loadtest.hpp"
#include "tools/cli/commands/verify.hpp"
#include "tools/cli/output.hpp"
#include "tools/loadtest/local_server.hpp"
#include "tools/loadtest/verdict.hpp"

namespace sortie {
namespace {

namespace fs = std::filesystem;

/// A new folder that is removed, with its contents, at the end of the scope.
class ScratchFolder {
public:
    ScratchFolder() {
        std::string name = (fs::temp_directory_path() / "sortie-demo-XXXXXX").string();
        if (!mkdtemp(name.data())) throw InputError{"cannot make {}; set TMPDIR", name};
        path_ = name;
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

std::string demo_summary(const LoadFigures& load, const CheckedReplay& replay) {
    const ReplayVerdict& verdict = replay.verdict;
    const Score score = verdict.result.value_or(MatchResult{}).score;
    std::string text =
        fmt::format("\nThe fight    {} waves, {} shots, {} hits, {} kills, {} fires\n", score.waves,
                    score.shots, score.hits, score.kills, score.ignitions);
    text += fmt::format(
        "The network  {:.0f} ms round trip; {:.1f} kB/s down and {:.1f} kB/s up for each bot\n",
        load.rtt_ms_p50.value_or(0), load.down_bytes_per_s.value_or(0) / 1000,
        load.up_bytes_per_s.value_or(0) / 1000);
    text += fmt::format(
        "Prediction   {} of {} shots confirmed; bot and server agree on {:.1f}% of {} hits "
        "({} more were on the dead)\n",
        load.projectiles_confirmed, load.projectiles_predicted,
        100 * load.hit_agreement.value_or(0), load.hit_samples, load.hits_on_dead);
    text += fmt::format("The replay   {}: {} ticks, hash {}, at {:.0f} times real time\n",
                        verdict.status == ReplayStatus::ok ? "verified" : name_of(verdict.status),
                        verdict.ticks, to_hex(verdict.hash), replay.times_real_time);
    return text + R"(
Try next (from a checkout, './dev run' stands for 'sortie'):
  sortie play                                   play it yourself, in a browser
  sortie serve --record replays                 run a server
  sortie loadtest --connect 127.0.0.1:7777      play bots against it
  sortie replay verify replays                  check what it recorded
  sortie sim --level my-map.glb                 fight on a level of your own
  sortie pack new my-game                       change the weapons and enemies
)";
}

struct Demo {
    GameFlags game;
    double duration = 20;
    bool json = false;

    Exit run() const {
        constexpr LinkFlags link{.latency_ms = 100, .loss_percent = 2};
        const ScratchFolder folder;
        const std::shared_ptr<const Stage> stage = game.open();
        const MatchSetup setup = game.setup(*stage);
        LocalServer server{
            stage,
            {.setup = setup, .record_folder = folder.path(), .log = stderr_log(LogLevel::warning)}};
        const LoadPlan plan{.server = server.address(),
                            .duration = from_seconds(duration),
                            .links = {link.profile()}};
        fmt::print(stderr, "Serving on {}. {} bots play for {:g} s at {} ms and {}% loss.\n",
                   to_string(plan.server), plan.bots, duration, link.latency_ms, link.loss_percent);
        const LoadResult load = run_with_progress(plan);
        server.stop();

        // A slow machine is no fault here.
        const LoadVerdict verdict = judge_load(load);
        std::vector failures =
            verdict.status == LoadStatus::failed ? verdict.failures : std::vector<std::string>{};
        for (const std::string& warning : verdict.warnings) print_warning(warning);
        // If a match ended, the next has a replay too. The longest is the one to show.
        CheckedReplay longest{.verdict = {.status = ReplayStatus::damaged}};
        for (const fs::directory_entry& file : fs::directory_iterator{folder.path()}) {
            if (file.path().extension() != ".replay") continue;
            const CheckedReplay checked = check_replay(file.path());
            if (checked.verdict.status != ReplayStatus::ok)
                failures.push_back(checked.verdict.cause);
            if (checked.verdict.ticks >= longest.verdict.ticks) longest = checked;
        }
        if (longest.file.empty()) failures.emplace_back("no match was recorded");

        if (json) {
            print_result(
                {{"loadtest", to_json_value(load.figures())}, {"replay", verdict_json(longest)}},
                true);
        } else if (failures.empty()) {
            print_text(demo_summary(load.figures(), longest));
        }
        for (const std::string& failure : failures) print_error(failure, false);
        return failures.empty() ? Exit::success : Exit::check_failed;
    }
};

}  // namespace

void add_demo_command(CommandLine& root) {
    const auto demo = std::make_shared<Demo>();
    CommandLine command = root.command(
        "demo", "Serve a match, play it with four bots over a bad link, and verify its replay",
        "sortie demo", [demo] { return demo->run(); });
    command.number("--duration", demo->duration, 0.1, 3600, "Seconds to play").json(demo->json);
    demo->game.declare(command);
}

}  // namespace sortie
