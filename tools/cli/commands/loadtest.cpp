#include "tools/cli/commands/loadtest.hpp"

#include <limits>
#include <thread>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "shared/core/draft_file.hpp"
#include "shared/core/error.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/commands/game_flags.hpp"
#include "tools/cli/commands/link_flags.hpp"
#include "tools/cli/commands/loadout_flags.hpp"
#include "tools/cli/commands/secrets.hpp"
#include "tools/cli/interrupt.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/progress.hpp"
#include "tools/loadtest/local_server.hpp"
#include "tools/loadtest/report.hpp"

namespace sortie {

namespace {

struct LoadTest {
    GameFlags game;
    LinkFlags link;
    LoadoutFlags loadouts;
    LoadPlan given;
    std::string connect;
    std::optional<int> bots;
    std::optional<double> duration;
    std::vector<std::string> stages;
    std::vector<std::string> links;
    double churn = 0;
    std::string token_key;
    std::string server_key;
    std::string record;
    std::vector<std::string> thresholds;
    std::string compare;
    std::optional<double> tolerance;
    std::vector<std::string> merge;
    bool seeks_capacity = false;
    std::optional<int> max_bots;
    std::string report_file;
    bool json = false;

    bool describes_a_run() const {
        return seeks_capacity || bots || duration || game.given() || loadouts.given() ||
               !stages.empty() || !links.empty() || churn > 0 || link.given() ||
               !(connect + record + token_key + given.password + given.match).empty();
    }

    void refuse_clashes() const {
        if (!connect.empty() && (game.given() || !record.empty()))
            throw InputError{
                "with --connect the server chooses the game; give --pack, --level, --start-level, "
                "--difficulty, --param and --record to 'sortie serve'"};
        if (connect.empty() && !server_key.empty())
            throw InputError{"--server-key needs --connect"};
        if (!links.empty() && link.given())
            throw InputError{
                "give --link, or --latency, --jitter, --loss and --bandwidth; not both"};
        if (tolerance && compare.empty()) throw InputError{"--tolerance needs --compare"};
        if (seeks_capacity && !stages.empty())
            throw InputError{"--find-capacity chooses the bots itself; leave --stage out"};
        if (max_bots && !seeks_capacity) throw InputError{"--max-bots needs --find-capacity"};
        if (!merge.empty() && describes_a_run())
            throw InputError{"--merge plays no bots; leave out the flags for a run"};
    }

    LoadPlan plan() const {
        LoadPlan plan = given;
        plan.bots = bots.value_or(stages.empty() ? 4 : 1);
        plan.duration = from_seconds(duration.value_or(stages.empty() ? 30 : 0));
        std::ranges::transform(stages, std::back_inserter(plan.stages), LoadStage::parse);
        if (!plan.stages.empty() && plan.stages.back().duration == Time{})
            throw InputError{
                "the last --stage has no time for its bots to play; add one to hold them"};
        plan.links.assign(links.empty() ? 1 : 0, link.profile());
        for (const std::string& name : links)
            std::ranges::copy(parse_link_profile(name), std::back_inserter(plan.links));
        plan.loadouts = loadouts.turns();
        plan.mean_stay = from_seconds(churn);
        plan.password = password_from(given.password);
        if (!token_key.empty()) plan.token_key = read_key_pair(token_key);
        if (!server_key.empty()) plan.server_key = read_public_key(server_key);
        if (!connect.empty()) {
            plan.addresses = resolve_addresses(connect);
            plan.server = plan.addresses.front();
        }
        return plan;
    }

    LoadResult measure(LoadPlan plan) const {
        if (!connect.empty()) return run_with_progress(plan);
        const std::shared_ptr<const Stage> stage = game.open();
        for (const std::string& name : plan.loadouts)
            stage->content.loadout.require(name, "loadout");
        const MatchSetup setup = game.setup(*stage, {.seed = plan.seed});
        // One core is the bots'.
        ServerOptions options{
            .matches = plan.most_bots(),
            .threads = static_cast<int>(std::max(std::thread::hardware_concurrency(), 2U)) - 1,
            .setup = setup,
            .record_folder = record};
        options.log = stderr_log(LogLevel::warning);
        options.listener.password = plan.password;
        if (plan.token_key) options.listener.token_key = plan.token_key->public_key;

        LocalServer server{stage, options};
        plan.server = server.address();
        LoadResult result = run_with_progress(plan);
        server.stop();
        return result;
    }

    /// The report is of the largest trial that passed, or else of the last.
    void seek_capacity(LoadReport& report, std::vector<Threshold> limits) const {
        if (limits.empty()) limits.emplace_back("server_overrun_ratio<0.01");
        limits.emplace_back("bots_dropped<1");
        LoadPlan trial = plan();
        bool passed_one = false;
        const auto try_with = [&](int count) -> std::optional<LoadVerdict> {
            trial.bots = count;
            const LoadResult result = measure(trial);
            LoadVerdict verdict = judge_load(result, limits);
            fmt::print(stderr, "{} bots: {}\n", count, name_of(verdict.status));
            if (verdict.status == LoadStatus::passed || !passed_one) report = {result, verdict};
            passed_one |= verdict.status == LoadStatus::passed;
            if (result.interrupted) return std::nullopt;
            return verdict;
        };
        const Capacity capacity =
            find_capacity(trial.bots, max_bots.value_or(max_load_test_bots), try_with);
        report.thresholds = limits;
        const bool cut_short = capacity.limited_by == CapacityLimit::interrupted;
        // If no bot connected, the verdict says why, and it is no measure of the server.
        if (!cut_short && report.result.figures().bots_connected == 0) return;

        report.capacity = capacity;
        if (!cut_short && capacity.limited_by != CapacityLimit::generator) return;
        report.verdict = {LoadStatus::inconclusive,
                          {fmt::format("the server holds at least {} bots, and {}", capacity.bots,
                                       cut_short ? "the search was interrupted"
                                                 : "the generator could not keep up with more")}};
    }

    LoadReport gather(const std::vector<Threshold>& limits) const {
        LoadReport report;
        if (seeks_capacity) {
            seek_capacity(report, limits);
        } else {
            std::vector<LoadResult> parts(merge.size());
            std::ranges::transform(merge, parts.begin(), read_load_result);
            report.result = merge.empty() ? measure(plan()) : merge_results(parts);
            report.verdict = judge_load(report.result, limits);
            report.thresholds = limits;
        }
        const auto note = [&](const char* name, const std::string& value) {
            if (!value.empty()) report.setting.emplace_back(name, value);
        };
        note("merged from", fmt::to_string(fmt::join(merge, ", ")));
        note("thresholds", fmt::to_string(fmt::join(thresholds, ", ")));
        if (!merge.empty()) return report;
        note("server", connect.empty() ? "its own" : connect);
        note("bots' name", given.name);
        note("stages", fmt::to_string(fmt::join(stages, ", ")));
        note("links", links.empty()
                          ? fmt::format("{} ms, {} ms of jitter, {}% loss", link.latency_ms,
                                        link.jitter_ms, link.loss_percent)
                          : fmt::to_string(fmt::join(links, ", ")));
        note("churn", churn > 0 ? fmt::format("a bot stays {} s on average", churn) : "");
        return report;
    }

    void print(const LoadReport& report) const {
        Json output =
            json ? load_result_json(report.result) : to_json_value(report.result.figures());
        output["status"] = name_of(report.verdict.status);
        if (json) output["failures"] = report.verdict.failures;
        if (json && !compare.empty()) output["comparison"] = to_json_value(report.changes);
        for (const FigureChange& change : report.changes) {
            if (!json)
                output["comparison"][change.figure] = fmt::format(
                    "{:.6g} -> {:.6g}{}", change.before, change.now,
                    change.worse_percent ? fmt::format(" ({})", change.in_words()) : "");
        }
        if (report.capacity)
            output.update({{"capacity_bots", report.capacity->bots},
                           {"limited_by", name_of(report.capacity->limited_by)},
                           {"trials", to_json_value(report.capacity->trials)}});
        for (const std::string& warning : report.verdict.warnings) print_warning(warning);
        print_result(output, json);
        for (const std::string& failure : report.verdict.failures) print_error(failure, false);
    }

    Exit run() const {
        // All of this comes first, so that no one waits out a long run to learn of a slip.
        refuse_clashes();
        const std::vector<Threshold> limits(thresholds.begin(), thresholds.end());
        for (const Threshold& limit : limits) {
            const auto fault = limit.unknown_key();
            if (fault && seeks_capacity) throw InputError{"{}", *fault};
            if (fault && merge.empty()) print_warning(*fault);
        }
        const auto earlier =
            compare.empty() ? std::nullopt : std::optional{read_load_result(compare)};
        std::optional<DraftFile> page;
        if (!report_file.empty()) page.emplace(report_file);

        LoadReport report = gather(limits);

        if (earlier) report.changes = compare_figures(earlier->figures(), report.result.figures());
        if (tolerance) judge_changes(report.verdict, report.changes, *tolerance);
        print(report);
        if (page) {
            page->append(as_bytes(report_html(report)));
            page->keep();
        }
        return std::array{Exit::success, Exit::check_failed, Exit::inconclusive}.at(
            to_number(report.verdict.status));
    }
};

}  // namespace

LoadResult run_with_progress(LoadPlan plan) {
    catch_interrupts();
    ProgressLine line{std::chrono::duration<double>{plan.whole_duration()}.count()};
    plan.keep_going = [&](const LoadProgress& now) {
        line.show(now.played, [&] {
            return fmt::format(
                "{} bots, {} dropped, p99 of round trip {:.0f} ms and of tick {:.1f} ms", now.bots,
                now.dropped, now.rtt_ms_p99.value_or(0), now.server_tick_ms_p99.value_or(0));
        });
        return !interrupted();
    };
    return run_load_test(plan);
}

void add_loadtest_command(CommandLine& root) {
    const auto test = std::make_shared<LoadTest>();
    CommandLine command =
        root.command("loadtest", "Play bots against a server over UDP, and measure what they meet",
                     "sortie loadtest --bots 4 --duration 45 --latency 200 --loss 5 --threshold "
                     "'hit_agreement>=0.95'\n"
                     "  sortie loadtest --stage 100:30 --stage 100:60 --link wifi:3 --link mobile "
                     "--report load.html",
                     [test] { return test->run(); });
    command
        .text("--connect", test->connect, "HOST:PORT of the server; without it, it starts its own")
        .number("--bots", test->bots, 1, max_load_test_bots,
                "Clients that join at the start: 4, or with stages, 1")
        .number("--duration", test->duration, 0.001, 1e7,
                "Seconds to play once those have joined: 30, or with stages, none")
        .texts("--stage", test->stages,
               "BOTS:SECONDS. Then move evenly to so many bots in that time")
        .number("--threads", test->given.threads, 0, 256,
                "Threads that play them; 0 gives one for each 500, up to the cores")
        .number("--churn", test->churn, 0, 1e7,
                "Each bot leaves and joins again after this many seconds, on average");
    test->link.declare(command);
    command
        .texts("--link", test->links,
               "lan, broadband, wifi, mobile or awful, with any weight, as in wifi:3")
        .text("--name", test->given.name, "What the bots are called, before their numbers")
        .text("--match", test->given.match, "Join the match of this name")
        .text("--cache", test->given.cache_folder, "A folder in which to keep what is downloaded")
        .text("--password", test->given.password, password_help)
        .text("--token-key", test->token_key, "A key file to sign the bots' join tokens with")
        .text("--server-key", test->server_key,
              "Join only the server with this public key or key file")
        .number("--seed", test->given.seed, 0, std::numeric_limits<std::uint64_t>::max(),
                "Seeds the bots, the link's faults and its own server")
        .texts("--threshold", test->thresholds,
               "Exit with 1 unless this holds, as in 'rtt_ms_p99<250'")
        .text("--compare", test->compare, "The --json output of an earlier run")
        .number("--tolerance", test->tolerance, 0, 1e6,
                "Exit with 1 if a figure is more than this percent worse than in that run")
        .flag("--find-capacity", test->seeks_capacity,
              "Search for the most bots that meet the thresholds, with a run for each try")
        .number("--max-bots", test->max_bots, 1, max_load_test_bots,
                "Where that search stops; by default, at the most there can be")
        .texts("--merge", test->merge,
               "Play no bots, but add up the --json output of generators that ran side by side")
        .text("--report", test->report_file, "Write an HTML page with charts")
        .text("--record", test->record, "Have its own server write replays into this folder")
        .json(test->json);
    test->loadouts.declare(command);
    test->game.declare(command);
}

}  // namespace sortie
