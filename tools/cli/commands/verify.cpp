#include "tools/cli/commands/verify.hpp"

#include <chrono>

#include <boost/algorithm/hex.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include "server/result_json.hpp"
#include "shared/core/error.hpp"
#include "shared/core/files.hpp"
#include "shared/core/hash.hpp"
#include "shared/core/text.hpp"
#include "shared/core/thread_pool.hpp"
#include "shared/net/transport/keys.hpp"
#include "shared/net/transport/udp_socket.hpp"
#include "shared/rules/version.hpp"
#include "tools/bots/timing.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/hex.hpp"
#include "tools/cli/output.hpp"
#include "tools/replays/kept_verifiers.hpp"

namespace sortie {

namespace {

constexpr std::size_t most_replays_at_once = 1'000'000;

Exit exit_for(const Json& verdict) {
    if (verdict.contains("internal_error")) return Exit::internal_error;
    const Json& status = verdict.at("status");
    if (status == "ok") return Exit::success;
    if (status == "diverged" || status == "refused") return Exit::check_failed;
    if (status == "truncated") return Exit::truncated;
    return status == "incompatible" ? Exit::incompatible : Exit::bad_input;
}

/// A fault in Sortie outranks all else. Of the other failures, the lowest code wins.
bool outranks(Exit exit, Exit other) {
    if (exit == Exit::success || other == Exit::internal_error) return false;
    return exit == Exit::internal_error || other == Exit::success || exit < other;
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

Digest parse_digest(std::string_view flag, const std::string& hex) {
    Digest digest{};
    if (!is_64_hex_digits(hex))
        throw InputError{
            "{} must be the 64 hex digits that 'sortie pack check' or 'sortie replay info' shows, "
            "not '{}'",
            flag, hex};
    boost::algorithm::unhex(hex, digest.begin());
    return digest;
}

/// A folder stands for the replays anywhere under it, in the order of their paths.
std::vector<std::string> replays_named(const std::vector<std::string>& names) {
    std::vector<std::string> files;
    for (const std::string& name : names) {
        std::error_code absent;
        if (!std::filesystem::is_directory(name, absent)) {
            files.push_back(name);
            continue;
        }
        const auto before = std::ssize(files);
        for (const auto& entry : std::filesystem::recursive_directory_iterator{name}) {
            if (boost::iequals(entry.path().extension().string(), ".replay") &&
                !entry.is_directory())
                files.push_back(entry.path());
            if (files.size() > most_replays_at_once)
                throw InputError{"there are more than {} replays; give a part of them",
                                 most_replays_at_once};
        }
        if (std::ssize(files) == before) throw InputError{"{} holds no .replay file", name};
        std::sort(files.begin() + before, files.end());
    }
    return files;
}

struct VerifyFlags {
    std::vector<std::string> names;
    std::vector<std::string> packs;
    std::vector<std::string> levels;
    std::vector<std::string> keys;
    std::string verifiers;
    std::int64_t max_ticks = 100'000'000;
    double time_limit = 600;
    int jobs = 1;
    int shards = 1;
    int shard = 0;
    bool json = false;

    VerifyOptions options() const {
        VerifyOptions options;
        for (const std::string& hex : packs)
            options.packs.push_back(parse_digest("--expect-pack", hex));
        for (const std::string& hex : levels)
            options.levels.push_back(parse_digest("--expect-level", hex));
        for (const std::string& key : keys) options.server_keys.push_back(read_public_key(key));
        return options;
    }

    std::vector<std::string> arguments_for(const std::string& file) const {
        std::vector<std::string> arguments{fmt::format("--max-ticks={}", max_ticks),
                                           fmt::format("--time-limit={}", time_limit)};
        for (const auto& [flag, values] : {std::pair{"--expect-pack=", &packs},
                                           {"--expect-level=", &levels},
                                           {"--server-key=", &keys}}) {
            for (const std::string& value : *values) arguments.push_back(flag + value);
        }
        arguments.push_back(std::filesystem::absolute(file));
        return arguments;
    }

    Json verify_one(const std::string& file, VerifyOptions wanted,
                    const std::optional<KeptVerifiers>& kept) const {
        wanted.check_budget = [&, started = thread_cpu_seconds(),
                               began = monotonic_time()](Tick done) {
            if (done > max_ticks) throw InputError{"it is longer than --max-ticks {}", max_ticks};
            // The CPU's clock is slow to read, and never runs ahead of the other.
            if ((monotonic_time() - began) / one_second > time_limit &&
                thread_cpu_seconds() - started > time_limit)
                throw InputError{"it takes more than --time-limit {} s to verify", time_limit};
        };
        const CheckedReplay checked = check_replay(file, wanted);
        Json verdict = verdict_json(checked);
        if (!kept || checked.verdict.status != ReplayStatus::incompatible ||
            checked.verdict.rules_version == rules_version)
            return verdict;
        try {
            verdict =
                kept->verify(checked.verdict.rules_version, arguments_for(file), 4 * time_limit)
                    .value_or(verdict);
            verdict["file"] = file;
        } catch (const InputError& error) {
            verdict["error"] = fmt::format("{}; {}", checked.verdict.cause, error.what());
        }
        return verdict;
    }

    Exit run() const {
        if (shard >= shards)
            throw InputError{"--shard counts from 0, so it must be less than --shards {}", shards};
        const VerifyOptions wanted = options();
        const auto kept =
            verifiers.empty() ? std::nullopt : std::optional{KeptVerifiers{verifiers}};
        std::vector<std::string> files = replays_named(names);
        // By name and not by place, so that the shards agree while replays are being added.
        std::erase_if(files, [&](const std::string& file) {
            return std::cmp_not_equal(
                hash_bytes(as_bytes(std::filesystem::path{file}.filename().string())) % shards,
                shard);
        });

        Exit worst = Exit::success;
        ThreadPool{jobs}.map_in_order(
            files.size(), [&](std::size_t index) { return verify_one(files[index], wanted, kept); },
            [&](const Json& verdict) {
                const Exit exit = exit_for(verdict);
                if (exit != Exit::success)
                    print_error(printable(verdict.value("error", "")), false);
                if (outranks(exit, worst)) worst = exit;
                if (json || exit != Exit::bad_input) print_result(verdict, json);
            });
        return worst;
    }
};

}  // namespace

CheckedReplay check_replay(const std::string& file, const VerifyOptions& options) {
    const auto started = std::chrono::steady_clock::now();
    CheckedReplay checked{.file = file};
    ReplayVerdict& verdict = checked.verdict;
    try {
        std::ifstream stream = open_for_reading(file);
        verdict = verify_replay(stream, options);
        if (!verdict.cause.empty()) verdict.cause = printable(file) + ": " + verdict.cause;
    } catch (const InputError& error) {
        verdict = {.status = ReplayStatus::damaged, .cause = error.what()};
    } catch (const std::exception& error) {
        // One file must not stop the rest of a batch.
        checked.internal_error = true;
        verdict = {
            .status = ReplayStatus::damaged,
            .cause = printable(file + ": a fault in Sortie stopped its match: " + error.what())};
    }
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - started;
    if (verdict.ticks > 0)
        checked.times_real_time =
            static_cast<double>(verdict.ticks) / verdict.tick_rate / took.count();
    return checked;
}

Json verdict_json(const CheckedReplay& checked) {
    const ReplayVerdict& verdict = checked.verdict;
    Json levels = Json::array();
    for (const Digest& level : verdict.levels) levels.push_back(to_hex(level));
    Json result{{"file", checked.file},
                {"status", name_of(verdict.status)},
                {"ticks", verdict.ticks},
                {"hash", to_hex(verdict.hash)},
                {"times_real_time", checked.times_real_time},
                {"rules_version", verdict.rules_version},
                {"pack_hash", verdict.pack ? Json(to_hex(*verdict.pack)) : Json{}},
                {"level_hashes", levels},
                {"server_key", verdict.server_key ? Json(to_hex(*verdict.server_key)) : Json{}},
                {"result", verdict.result ? result_json(*verdict.result) : Json{}}};
    if (verdict.result && verdict.result->resumed)
        result["note"] = "it starts from a saved game, and how that came about is not proven";
    if (!verdict.cause.empty()) result["error"] = verdict.cause;
    if (checked.internal_error) result["internal_error"] = true;
    if (verdict.first_bad_tick) {
        result["first_bad_tick"] = *verdict.first_bad_tick;
        result["differences_tick"] = to_json_value(verdict.differences_tick);
        result["differences"] = differences_json(verdict.differences);
    }
    return result;
}

void add_verify_command(CommandLine& replay) {
    const auto flags = std::make_shared<VerifyFlags>();
    replay
        .command("verify", "Play replays again from their seeds, and check every tick",
                 "sortie replay verify replays --jobs 2", [flags] { return flags->run(); })
        .texts("FILE", flags->names, "Replays, or folders of them")
        .required()
        .number("--jobs", flags->jobs, 1, 256, "Replays to verify at once")
        .texts("--expect-pack", flags->packs,
               "Refuse a run unless its pack has this hash, or another that is given")
        .texts("--expect-level", flags->levels,
               "Refuse a run unless each of its levels has one of the hashes given")
        .texts(
            "--server-key", flags->keys,
            "Refuse a run unless this public key or key file signed it, or another that is given")
        .text("--verifiers", flags->verifiers,
              "A folder of kept sortie programs, for replays of their rules")
        .number("--max-ticks", flags->max_ticks, 0, std::int64_t{1} << 53U,
                "Refuse a replay with more ticks")
        .number("--time-limit", flags->time_limit, 0.001, 1e7,
                "Refuse one that takes more seconds of CPU")
        .number("--shards", flags->shards, 1, 100'000, "Split the replays into so many parts")
        .number("--shard", flags->shard, 0, 99'999, "Verify only this part, from 0")
        .json(flags->json);
}

}  // namespace sortie
