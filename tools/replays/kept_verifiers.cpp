#include "tools/replays/kept_verifiers.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "shared/core/error.hpp"
#include "shared/core/parse_json.hpp"

namespace sortie {

namespace {

/// What it printed, as JSON. That is null if it could not run, or printed something else.
Json run_for_json(std::vector<std::string> arguments, double seconds) {
    constexpr std::size_t most_output = 4U << 20U;
    std::array<int, 2> pipe{};
    if (pipe2(pipe.data(), O_CLOEXEC) != 0)
        throw InputError{"cannot run {}: no pipe is to be had", arguments[0]};
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(),
                           [](std::string& argument) { return argument.data(); });

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, pipe[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    const bool started =
        posix_spawn(&child, pointers[0], &actions, nullptr, pointers.data(), environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(pipe[1]);

    const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>{seconds};
    std::string output;
    while (started && output.size() < most_output && std::chrono::steady_clock::now() < deadline) {
        pollfd readable{pipe[0], POLLIN, 0};
        if (poll(&readable, 1, 100) <= 0) continue;
        std::array<char, 4096> piece{};
        const ssize_t size = read(pipe[0], piece.data(), piece.size());
        if (size <= 0) break;
        output.append(piece.data(), size);
    }
    close(pipe[0]);
    if (started) {
        kill(child, SIGKILL);
        waitpid(child, nullptr, 0);
    }
    return parse_json_or_null(output);
}

}  // namespace

KeptVerifiers::KeptVerifiers(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> found;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry{folder, error};
         !error && entry != end(entry); entry.increment(error)) {
        if (entry.depth() > 0) entry.disable_recursion_pending();
        if (entry->path().filename().string().starts_with("sortie") && !entry->is_directory() &&
            access(entry->path().c_str(), X_OK) == 0)
            found.push_back(entry->path());
    }
    if (error) throw InputError{"cannot read --verifiers {}: {}", folder.string(), error.message()};
    if (found.size() > most_programs)
        throw InputError{"--verifiers {} holds more than {} programs", folder.string(),
                         most_programs};

    std::ranges::sort(found);
    for (const std::filesystem::path& program : found) {
        const Json version = run_for_json({program, "version", "--json"}, 10);
        if (version.contains("rules_version") && version["rules_version"].is_number_unsigned())
            programs_[version["rules_version"]] = program;
    }
}

std::optional<Json> KeptVerifiers::verify(std::uint32_t rules,
                                          const std::vector<std::string>& arguments,
                                          double seconds) const {
    const auto program = programs_.find(rules);
    if (program == programs_.end()) return std::nullopt;
    std::vector<std::string> command{program->second, "replay", "verify", "--json"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    Json verdict = run_for_json(command, seconds);
    if (!verdict.contains("status") || !verdict["status"].is_string())
        throw InputError{"the kept verifier {} gave no verdict", program->second.string()};
    verdict["verifier"] = program->second.string();
    return verdict;
}

}  // namespace sortie
