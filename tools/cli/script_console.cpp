#include "tools/cli/script_console.hpp"

#include <fmt/core.h>

#include "shared/core/text.hpp"
#include "tools/cli/output.hpp"

namespace sortie {

void ScriptConsole::watch(const Match& match) {
    const Events& events = match.events();
    if (events.script_print.empty() && events.script_error.empty()) return;
    const std::scoped_lock lock{mutex_};
    const std::string when =
        fmt::format("seed {}, tick {}", match.world().run.seed, match.world().now);
    for (const std::string& line : events.script_print) {
        if (++prints_ <= most_prints) fmt::print(stderr, "{}: {}\n", when, printable(line));
        if (prints_ == most_prints + 1)
            print_warning(fmt::format(
                "only the scripts' first {} lines are shown; 'sortie replay events' has the rest",
                most_prints));
    }
    for (const auto& [handler, message, traceback] : events.script_error) {
        if (errors_.size() > most_errors ||
            !errors_.insert(fmt::format("{}\n{}", handler, message)).second)
            continue;
        if (errors_.size() > most_errors) {
            print_warning(fmt::format("only the scripts' first {} errors are shown", most_errors));
        } else {
            print_error(fmt::format("{} ({}, in {}){}", printable(message), when,
                                    printable(handler), traceback),
                        false);
        }
    }
}

bool check_script_errors(std::int64_t count) {
    if (count > 0)
        print_error(fmt::format("the pack's scripts failed {} time{}", count, count > 1 ? "s" : ""),
                    false);
    return count == 0;
}

}  // namespace sortie
