#include "tools/cli/commands/loadtest.hpp"

#include <limits>

#include "shared/core/error.hpp"
#include "shared/core/json.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/commands/game_flags.hpp"
#include "tools/cli/commands/link_flags.hpp"
#include "tools/cli/commands/password.hpp"
#include "tools/cli/interrupt.hpp"
#include "tools/cli/progress.hpp"
#include "tools/loadtest/local_server.hpp"
#include "tools/loadtest/threshold.hpp"

namespace sortie {
namespace {

/// With more of the bots' ticks late than this, the figures describe the generator.
constexpr double most_generator_lateness = 0.05;

struct LoadTest {
    GameFlags game;
    LinkFlags link;
    std::string connect;
    int bots = 4;
    double duration = 30;
    std::uint64_t seed = 1;
    std::string password;
    std::string token_key;
    std::string server_key;
    std::string record;
    std::vector<std::string> thresholds;
    bool json = false;

    LoadResult measure() const {
        LoadPlan plan{.bots = bots,
                      .duration = from_seconds(duration),
                      .link = link.profile(),
                      .seed = seed,
                      .password = password_from(password)};
        if (!token_key.empty()) plan.token_key = read_key_pair(token_key);
        if (!server_key.empty()) plan.server_key = read_public_key(server_key);
        if (connect.empty()) return measure_own_server(plan);
        if (game.given() || !record.empty()) {
            throw InputError{
                "--pack, --level and --record are the server's to choose; with "
                "--connect, give them to 'sortie serve'"};
        }
        plan.server = resolve_address(connect);
        return run_with_progress(plan);
    }

    LoadResult measure_own_server(LoadPlan plan) const {
        if (plan.server_key) throw InputError{"--server-key needs --connect"};
        ServerOptions options{.matches = bots, .setup = {.seed = seed}, .record_folder = record};
        options.log = stderr_log(LogLevel::warning);
        options.listener.password = plan.password;
        if (plan.token_key) options.listener.token_key = plan.token_key->public_key;
        const std::shared_ptr<const Stage> stage = game.open();
        options.setup.difficulty = game.difficulty(*stage);
        LocalServer server{stage, options};
        plan.server = server.address();
        LoadResult result = run_with_progress(plan);
        server.stop();
        return result;
    }

    Exit run() const {
        const std::vector<Threshold> limits(thresholds.begin(), thresholds.end());
        // Said now, so that no one waits out a long run to learn of a slip.
        std::vector<std::string> unknown_keys;
        for (const Threshold& limit : limits) {
            if (const auto fault = limit.unknown_key()) unknown_keys.push_back(*fault);
        }
        print_warnings(unknown_keys);

        const LoadResult result = measure();
        if (interrupted()) print_warnings(std::array{std::string{"interrupted before its time"}});

        std::vector<std::string> failures = connection_failures(result);
        Exit exit = failures.empty() ? Exit::success : Exit::check_failed;
        if (exit == Exit::success && unknown_keys.empty() &&
            result.figures.generator_late_ratio > most_generator_lateness) {
            exit = Exit::inconclusive;
            failures.emplace_back(
                "the generator could not keep up; give it fewer bots, or a core of its own");
        }
        for (const Threshold& limit : limits) {
            const std::optional<std::string> miss = limit.miss(result.figures);
            if (miss) failures.push_back(*miss);
            if (miss && exit == Exit::success) exit = Exit::check_failed;
        }

        Json report = to_json_value(result.figures);
        if (json) report["failures"] = failures;
        print_result(report, json);
        for (const std::string& failure : failures) print_error(failure, false);
        return exit;
    }
};

}  // namespace

LoadResult run_with_progress(LoadPlan plan) {
    catch_interrupts();
    ProgressLine progress{std::chrono::duration<double>{plan.duration}.count()};
    plan.keep_going = [&](Time played) {
        progress.show(played);
        return !interrupted();
    };
    return run_load_test(plan);
}

std::vector<std::string> connection_failures(const LoadResult& result) {
    const auto lines = [](const std::map<std::string, int>& causes, std::string_view what) {
        std::vector<std::string> said;
        said.reserve(causes.size());
        for (const auto& [cause, count] : causes) {
            said.push_back(
                fmt::format("{} bot{} {}: {}", count, count == 1 ? "" : "s", what, cause));
        }
        return said;
    };
    std::vector<std::string> failures = lines(result.not_connected, "could not connect");
    const std::vector<std::string> drops = lines(result.dropped, "dropped out");
    if (result.figures.bots_dropped == result.figures.bots_connected) {
        failures.insert(failures.end(), drops.begin(), drops.end());
    } else {
        print_warnings(drops);
    }
    return failures;
}

void add_loadtest_command(CommandLine& root) {
    const auto test = std::make_shared<LoadTest>();
    CommandLine command =
        root.command("loadtest", "Play bots against a server over UDP, and measure what they meet",
                     "sortie loadtest --bots 4 --duration 45 --latency 200 --loss 5 --threshold "
                     "'hit_agreement>=0.95'",
                     [test] { return test->run(); });
    command
        .text("--connect", test->connect, "HOST:PORT of the server; without it, it starts its own")
        .number("--bots", test->bots, 1, max_load_test_bots, "Clients to play")
        .number("--duration", test->duration, 0.001, 1e7, "Seconds to play, once all have joined");
    test->link.declare(command);
    command.text("--password", test->password, password_help)
        .text("--token-key", test->token_key, "A key file to sign the bots' join tokens with")
        .text("--server-key", test->server_key,
              "Join only the server with this public key or key file")
        .number("--seed", test->seed, 0, std::numeric_limits<std::uint64_t>::max(),
                "Seeds the bots, the link's faults and its own server")
        .texts("--threshold", test->thresholds,
               "Exit with 1 unless this holds, as in 'rtt_ms_p99<250'")
        .text("--record", test->record, "Have its own server write replays into this folder")
        .json(test->json);
    test->game.declare(command);
}

}  // namespace sortie
