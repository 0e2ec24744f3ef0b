#pragma once

#include <filesystem>

#include "sim/replay/recorder.hpp"

namespace sortie {

/// Records to a file, flushing each chunk. It, and the recorder's calls, throw InputError if the
/// file cannot be written.
Recorder record_to_file(const std::filesystem::path& file, const Stage& stage,
                        const MatchSetup& setup);

/// Makes the folder if need be, and throws InputError unless files can be written in it.
void prepare_replay_folder(const std::filesystem::path& folder);

/// Creates an empty file in the folder, named by the time in UTC and the seed. No other has its
/// name.
std::filesystem::path new_replay_file(const std::filesystem::path& folder, std::uint64_t seed);

}  // namespace sortie
