#include "tools/replays/kept_verifiers.hpp"

#include <algorithm>
#include <chrono>
#include <mutex>

#include <boost/asio/read.hpp>
#include <boost/process/args.hpp>
#include <boost/process/async_pipe.hpp>
#include <boost/process/child.hpp>
#include <boost/process/error.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/io.hpp>
#include <unistd.h>

#include "shared/core/error.hpp"
#include "shared/core/parse_json.hpp"

namespace sortie {

namespace {

/// What it printed, as JSON. That is null if it could not run, or printed something else.
Json run_for_json(const std::vector<std::string>& arguments, double seconds) {
    constexpr std::size_t most_output = 4U << 20U;
    namespace process = boost::process;
    boost::asio::io_context context;
    // A child that another thread started meanwhile would inherit this pipe, and hold it open.
    static std::mutex starting;
    std::unique_lock lock{starting};
    process::async_pipe pipe{context};
    std::error_code error;
    process::child child{process::exe = arguments.front(),
                         process::args = std::vector(arguments.begin() + 1, arguments.end()),
                         (process::std_in < process::null),
                         (process::std_out > pipe),
                         (process::std_err > process::null),
                         error};
    lock.unlock();
    if (error) return {};

    std::string output;
    boost::asio::async_read(pipe, boost::asio::dynamic_buffer(output, most_output),
                            [](boost::system::error_code /*end*/, std::size_t /*size*/) {});
    context.run_for(
        std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>{seconds}));
    child.terminate(error);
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
