#include "server/replay_file.hpp"

#include <cerrno>
#include <cstdio>
#include <ctime>

#include <fmt/chrono.h>

#include "shared/core/error.hpp"
#include "shared/core/files.hpp"

namespace sortie {
namespace {

[[noreturn]] void fail_to_write(const std::filesystem::path& path) {
    throw InputError{"cannot write {}: {}", path.string(), std::generic_category().message(errno)};
}

}  // namespace

Recorder record_to_file(const std::filesystem::path& file, const Stage& stage,
                        const MatchSetup& setup) {
    const auto stream = std::make_shared<std::ofstream>(open_for_writing(file));
    return {stage, setup, [file, stream](ByteView bytes) {
                if (!(*stream << as_text(bytes) << std::flush)) fail_to_write(file);
            }};
}

void prepare_replay_folder(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) throw InputError{"cannot make the folder {}: {}", folder.string(), error.message()};
    std::filesystem::remove(new_replay_file(folder, 0), error);
}

std::filesystem::path new_replay_file(const std::filesystem::path& folder, std::uint64_t seed) {
    constexpr int most_namesakes = 1000;
    const std::string stem =
        fmt::format("{:%Y%m%d-%H%M%S}-seed{}", fmt::gmtime(std::time(nullptr)), seed);
    for (int copy = 1; copy <= most_namesakes; ++copy) {
        std::filesystem::path file =
            folder / (copy == 1 ? stem + ".replay" : fmt::format("{}-{}.replay", stem, copy));
        // Mode "x" fails on a file that exists, so servers can share a folder.
        if (std::FILE* created = std::fopen(file.c_str(), "wbx")) {
            std::fclose(created);
            return file;
        }
        if (errno != EEXIST) break;
    }
    fail_to_write(folder);
}

}  // namespace sortie
