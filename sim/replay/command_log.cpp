#include "sim/replay/command_log.hpp"

#include <algorithm>
#include <numeric>

#include "shared/core/error.hpp"
#include "sim/state/column_packing.hpp"

namespace sortie {

namespace {

struct NumberedCommand {
    std::uint32_t number = 0;
    Command command;
};
SORTIE_FIELDS(NumberedCommand, number, command);

/// Seat by seat, so that each input lies beside the one that it is most like.
struct CommandsBySeat {
    std::vector<std::uint32_t> counts;
    std::vector<NumberedCommand> commands;
};
SORTIE_FIELDS(CommandsBySeat, counts, commands);

}  // namespace

void CommandLog::add(std::span<const Command> of_one_tick) {
    counts.push_back(static_cast<std::uint32_t>(of_one_tick.size()));
    commands.insert(commands.end(), of_one_tick.begin(), of_one_tick.end());
}

Bytes CommandLog::pack() const {
    CommandsBySeat stored{counts};
    stored.commands.reserve(commands.size());
    for (std::uint32_t i = 0; i < commands.size(); ++i) stored.commands.push_back({i, commands[i]});
    std::ranges::sort(stored.commands, {}, [](const NumberedCommand& entry) {
        return std::pair{entry.command.seat, entry.number};
    });
    return pack_columns(to_columns(stored));
}

CommandLog CommandLog::unpack(ByteView packed, std::size_t ticks) {
    static const std::vector<ColumnTable> layout = to_columns(CommandsBySeat{});
    const std::vector<ColumnTable> tables = unpack_columns(layout, packed);
    const auto refuse = [] {
        return InputError{"its counts of ticks and commands do not agree, or are over the limits"};
    };
    const Column* count = tables.back().find("count");
    if (count->size() != 1 || count->bits(0) > ticks * max_commands_per_tick) throw refuse();

    auto stored = from_columns<CommandsBySeat>(tables);
    std::ranges::sort(stored.commands, {}, &NumberedCommand::number);
    CommandLog log{std::move(stored.counts)};
    for (NumberedCommand& entry : stored.commands) {
        if (entry.number != log.commands.size()) throw refuse();
        log.commands.push_back(std::move(entry.command));
    }
    if (log.counts.size() != ticks || std::ranges::max(log.counts) > max_commands_per_tick ||
        std::accumulate(log.counts.begin(), log.counts.end(), std::size_t{0}) !=
            log.commands.size())
        throw refuse();
    return log;
}

}  // namespace sortie
