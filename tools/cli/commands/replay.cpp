#include <limits>

#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/rules/reliable_events.hpp"
#include "sim/replay/script_notes.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/output.hpp"
#include "tools/replays/compare.hpp"
#include "tools/replays/open_replay.hpp"

namespace sortie {

namespace {

constexpr std::int64_t latest = std::numeric_limits<std::int64_t>::max();

std::string difference_line(const Json& d) {
    const std::string field = d["field"];
    return fmt::format("{}{}{}{}: {} != {}", d["table"].get<std::string>(),
                       d["entity"].is_null() ? "" : fmt::format("[{}]", one_line(d["entity"])),
                       field.empty() || field.starts_with('[') ? "" : ".", field,
                       one_line(d["left"]), one_line(d["right"]));
}

struct ReplayFlags {
    std::string file;
    std::string other;
    std::optional<std::int64_t> tick;
    std::int64_t from = 0;
    std::int64_t to = latest;
    std::vector<std::string> kinds;
    int most = 64;
    bool json = false;

    template <class Action>
    Exit with_replay(const Action& action) const {
        return naming(file, [&] {
            OpenReplay replay{file};
            action(replay);
            return replay.reader().complete() ? Exit::success : Exit::truncated;
        });
    }

    Exit info() const {
        return with_replay([&](OpenReplay& replay) { print_result(replay.info(), json); });
    }

    Exit dump() const {
        return with_replay([&](OpenReplay& replay) {
            const Tick wanted = tick.value_or(replay.reader().last_tick());
            const Json world = replay.dump(wanted);
            if (world["tick"] != wanted)
                print_warning(fmt::format(
                    "this build cannot play its rules, so this is the keyframe of tick {}",
                    one_line(world["tick"])));
            print_text(world.dump(json ? -1 : 2, ' ', !json, Json::error_handler_t::replace) +
                       '\n');
        });
    }

    Exit events() const {
        if (from > to) throw InputError{"--from is after --to"};
        std::vector<std::string_view> known;
        const auto add = [&](std::string_view name, auto /*list*/) { known.push_back(name); };
        for_each_field<ReliableEvents>(add);
        for_each_field<ScriptNotes>(add);
        for (const std::string& kind : kinds) {
            if (std::ranges::count(known, kind) == 0)
                throw InputError{"there is no --kind '{}'; {}", kind, suggest(kind, known)};
        }
        return with_replay([&](OpenReplay& replay) {
            // With --json the lines are those of one object, which is printed as it is made.
            std::string lead = json ? R"({"events":[)" : "";
            replay.for_each_event(from, to, [&](const Json& event) {
                if (!kinds.empty() &&
                    std::ranges::count(kinds, event["event"].get<std::string>()) == 0)
                    return;
                print_text(std::exchange(lead, json ? "," : "") + one_line(event) +
                           (json ? "" : "\n"));
            });
            if (json) print_text((lead == "," ? "" : lead) + "]}\n");
        });
    }

    Exit diff() const {
        Json result = compare_files(file, other, tick, most);
        for (Json& difference : result["differences"]) {
            if (!json) difference = difference_line(difference);
        }
        print_result(result, json);
        if (result["same"] != true) return Exit::check_failed;
        return result["complete"] == true ? Exit::success : Exit::truncated;
    }
};

}  // namespace

void add_replay_commands(CommandLine& root) {
    const auto flags = std::make_shared<ReplayFlags>();
    CommandLine replay = root.group("replay", "Verify, inspect and compare replays");
    const auto on_a_file = [&](const char* name, const char* summary, const char* example,
                               Exit (ReplayFlags::*action)() const) {
        return replay
            .command(name, summary, example, [flags, action] { return (*flags.*action)(); })
            .text("FILE", flags->file, "A replay")
            .required()
            .json(flags->json);
    };
    add_verify_command(replay);
    on_a_file("info", "Show what a replay says of itself, without verifying it",
              "sortie replay info match.replay", &ReplayFlags::info);
    on_a_file("dump", "Print the whole world at a tick, as JSON",
              "sortie replay dump match.replay --tick 600 > 600.json", &ReplayFlags::dump)
        .number("--tick", flags->tick, 0, latest, "The tick, as it ended; by default, the last");
    on_a_file("events", "Print what happened, a line of JSON each",
              "sortie replay events match.replay --kind deaths", &ReplayFlags::events)
        .number("--from", flags->from, 0, latest, "The first tick")
        .number("--to", flags->to, 0, latest, "The last tick")
        .texts("--kind", flags->kinds, "Only this kind, and any others that are given");
    on_a_file("diff", "Say where two replays or dumps part, and in which fields",
              "sortie replay diff before.replay after.replay", &ReplayFlags::diff)
        .text("OTHER", flags->other, "Another replay, or a dump")
        .required()
        .number("--tick", flags->tick, 0, latest, "Compare at this tick")
        .number("--most", flags->most, 1, 1'000'000, "Differences to list");
    add_explain_command(replay);
    add_view_command(replay);
}

}  // namespace sortie
