#include "tools/cli/commands/replay.hpp"

#include <chrono>
#include <deque>
#include <future>

#include "shared/core/error.hpp"
#include "shared/core/files.hpp"
#include "shared/core/text.hpp"
#include "sim/replay/framing.hpp"
#include "sim/replay/summary.hpp"
#include "sim/replay/verify.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/fields_json.hpp"

namespace sortie {
namespace {

Exit exit_for(ReplayStatus status) {
    switch (status) {
        case ReplayStatus::ok: return Exit::success;
        case ReplayStatus::diverged: return Exit::check_failed;
        case ReplayStatus::truncated: return Exit::truncated;
        case ReplayStatus::incompatible: return Exit::incompatible;
        case ReplayStatus::damaged: break;
    }
    return Exit::bad_input;
}

Json differences_json(std::span<const Difference> differences) {
    Json list = Json::array();
    for (const Difference& d : differences) {
        list.push_back({{"table", d.table},
                        {"entity", d.entity ? Json(d.entity.raw) : Json{}},
                        {"field", d.field},
                        {"simulated", d.left},
                        {"recorded", d.right}});
    }
    return list;
}

struct ReplayFlags {
    std::vector<std::string> files;
    std::string file;
    int jobs = 1;
    bool json = false;

    Exit verify() const {
        Exit worst = Exit::success;
        std::deque<std::future<CheckedReplay>> running;
        for (auto next = files.begin(); next != files.end() || !running.empty();
             running.pop_front()) {
            for (; next != files.end() && std::ssize(running) < jobs; ++next) {
                running.push_back(std::async(std::launch::async, check_replay, *next));
            }
            const CheckedReplay checked = running.front().get();
            const Exit exit = exit_for(checked.verdict.status);
            if (exit != Exit::success) {
                print_error(checked.verdict.cause, false);
                if (worst == Exit::success || exit < worst) worst = exit;
            }
            if (json || exit != Exit::bad_input) print_result(verdict_json(checked), json);
        }
        return worst;
    }

    Exit info() const {
        std::ifstream stream = open_for_reading(file);
        ReplaySummary summary;
        try {
            summary = summarise_replay(stream);
        } catch (const InputError& error) {
            throw InputError{"{}: {}", file, error.what()};
        }
        print_result({{"format_version", replay_format_version},
                      {"rules_version", summary.rules_version},
                      {"arithmetic_fingerprint", to_hex(summary.arithmetic_fingerprint)},
                      {"pack_hash", to_hex(summary.pack)},
                      {"level_hash", to_hex(summary.level)},
                      {"seed", summary.setup.seed},
                      {"seats", summary.setup.seats},
                      {"tick_rate", summary.tick_rate},
                      {"ticks", summary.ticks},
                      {"seconds", static_cast<double>(summary.ticks) / summary.tick_rate},
                      {"commands", summary.commands},
                      {"keyframes", summary.keyframes},
                      {"hash", summary.ticks > 0 ? Json(to_hex(summary.hash)) : Json{}},
                      {"complete", summary.complete}},
                     json);
        return summary.complete ? Exit::success : Exit::truncated;
    }
};

}  // namespace

CheckedReplay check_replay(const std::string& file) {
    const auto started = std::chrono::steady_clock::now();
    CheckedReplay checked{.file = file};
    ReplayVerdict& verdict = checked.verdict;
    try {
        std::ifstream stream = open_for_reading(file);
        verdict = verify_replay(stream);
        if (!verdict.cause.empty()) verdict.cause = printable(file) + ": " + verdict.cause;
    } catch (const InputError& error) {
        verdict = {.status = ReplayStatus::damaged, .cause = error.what()};
    }
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - started;
    if (verdict.ticks > 0) {
        checked.times_real_time =
            static_cast<double>(verdict.ticks) / verdict.tick_rate / took.count();
    }
    return checked;
}

Json verdict_json(const CheckedReplay& checked) {
    const ReplayVerdict& verdict = checked.verdict;
    Json result{{"file", checked.file},
                {"status", name_of(verdict.status)},
                {"ticks", verdict.ticks},
                {"hash", to_hex(verdict.hash)},
                {"times_real_time", checked.times_real_time},
                {"result", to_json_value(verdict.result)}};
    if (!verdict.cause.empty()) result["error"] = verdict.cause;
    if (verdict.first_bad_tick) {
        result["first_bad_tick"] = *verdict.first_bad_tick;
        result["differences_tick"] = to_json_value(verdict.differences_tick);
        result["differences"] = differences_json(verdict.differences);
    }
    return result;
}

void add_replay_commands(CommandLine& root) {
    const auto flags = std::make_shared<ReplayFlags>();
    CommandLine replay = root.group("replay", "Verify and describe replays");
    replay
        .command("verify", "Play replays again from their seeds, and check every tick",
                 "sortie replay verify replays/*.replay --jobs 2",
                 [flags] { return flags->verify(); })
        .texts("FILE", flags->files, "One or more replays")
        .required()
        .number("--jobs", flags->jobs, 1, 256, "Replays to verify at once")
        .json(flags->json);
    replay
        .command("info", "Show what a replay says of itself, without verifying it",
                 "sortie replay info match.replay", [flags] { return flags->info(); })
        .text("FILE", flags->file, "A replay")
        .required()
        .json(flags->json);
    add_explain_command(replay);
}

}  // namespace sortie
