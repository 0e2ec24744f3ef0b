#pragma once

#include <span>
#include <vector>

#include "sim/command.hpp"

namespace sortie {

inline constexpr std::size_t max_commands_per_tick = 1024;

/// The commands of a run of ticks.
struct CommandLog {
    std::vector<std::uint32_t> counts;  ///< How many of the commands each tick had.
    std::vector<Command> commands;

    void add(std::span<const Command> of_one_tick);
    Bytes pack() const;
    /// Throws InputError unless it holds so many ticks.
    static CommandLog unpack(ByteView packed, std::size_t ticks);
};

}  // namespace sortie
