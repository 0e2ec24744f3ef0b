#include <limits>

#include <fmt/format.h>

#include "server/result_json.hpp"
#include "server/storage/durable_file.hpp"
#include "server/storage/locked_file.hpp"
#include "shared/core/draft_file.hpp"
#include "shared/core/text.hpp"
#include "sim/replay/framing.hpp"
#include "sim/replay/recorder.hpp"
#include "tools/bench/autoplay.hpp"
#include "tools/bench/balance.hpp"
#include "tools/bench/event_counts.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/commands/game_flags.hpp"
#include "tools/cli/commands/loadout_flags.hpp"
#include "tools/cli/commands/save_files.hpp"
#include "tools/cli/csv.hpp"
#include "tools/cli/interrupt.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/script_console.hpp"

namespace sortie {

namespace {

/// The keys on the way to a value are joined by dots, as in "score.mean".
void add_csv_rows(std::string& csv, const std::string& figure, const std::string& name,
                  const Json& value) {
    if (value.is_primitive()) {
        csv += fmt::format("{},{},{}\n", figure, csv_cell(name),
                           value.is_null() ? "" : one_line(value));
        return;
    }
    const std::string stem = name.empty() ? "" : name + '.';
    for (auto entry = value.begin(); entry != value.end(); ++entry)
        add_csv_rows(csv, figure, value.is_object() ? stem + entry.key() : name, *entry);
}

std::string balance_csv(const Json& figures) {
    std::string csv = "figure,name,value\n";
    for (const auto& [figure, value] : figures.items()) add_csv_rows(csv, figure, "", value);
    return csv;
}

struct Simulate {
    static constexpr Tick usual_seconds = 3600;

    GameFlags game;
    LoadoutFlags loadouts;
    std::optional<std::uint64_t> seed;
    std::optional<std::int64_t> ticks;
    int bots = 4;
    std::optional<int> runs;
    int jobs = 1;
    std::string record;
    bool no_view_track = false;
    SaveFiles files;
    bool json = false;
    bool csv = false;

    MatchSetup setup(const Stage& stage) const {
        return game.setup(stage, {.seed = seed.value_or(1), .seats = std::max(bots, 1)});
    }
    Tick last_tick(const Content& content, Tick now = 0) const {
        return ticks.value_or(now + usual_seconds * content.match.tick_rate);
    }

    Match begin() const {
        if (!files.resumes()) {
            const std::shared_ptr<const Stage> stage = game.open();
            return {stage, setup(*stage)};
        }
        const bool sets_up = game.given() || seed || loadouts.given();
        // With one name for both, the same command starts a game and goes on with it.
        if (sets_up && !is_same_file(files.save, files.resume))
            throw InputError{
                "a saved game brings its own pack, levels, seed, difficulty, params and loadouts; "
                "leave those flags out"};
        const LoadedGame saved = files.load();
        if (saved.from_checkpoint) print_warning(saved.warning);
        if (sets_up || ticks.value_or(saved.world.now) < saved.world.now)
            print_warning(
                fmt::format("the saved game is at tick {}, with its own pack, levels, seed, "
                            "difficulty, params and loadouts",
                            saved.world.now));
        return {saved.stage, saved.world};
    }

    Exit play_one() const {
        if (is_same_file(record, files.save) || is_same_file(record, files.resume))
            throw InputError{"--record would replace the saved game; give it another file"};
        // A server leaves its lock beside its save, so there is nothing to ask without one.
        const std::string lock = follow_links(files.save).string() + ".lock";
        if (!files.save.empty() && std::filesystem::exists(lock) &&
            !LockedFile::open(lock, Opening::existing_or_new))
            throw InputError{"a server keeps its game in {}; give --save another file", files.save};
        Match match = begin();
        const LoadoutTurns turns = loadouts.turns(match.content());
        if (const auto warning = files.keep_previous()) print_warning(*warning);
        const World& world = match.world();
        std::optional<DraftFile> saved;
        if (!files.save.empty()) saved.emplace(files.save);
        std::optional<DraftFile> draft;
        std::optional<Recorder> recorder;
        ChunkWriter writer;
        if (!record.empty()) {
            DraftFile& file = draft.emplace(record);
            recorder.emplace(
                match, [&](Chunk chunk) { file.append(writer.frame(std::move(chunk))); },
                !no_view_track);
        }

        EventCounts counts;
        ScriptConsole console;
        autoplay(match, bots, turns, last_tick(match.content(), world.now),
                 [&](std::span<const Command> commands) {
                     if (recorder) recorder->record(match, commands);
                     counts.add(match.events());
                     console.watch(match);
                     return !interrupted();
                 });
        if (recorder) recorder->finish(match);
        if (draft) draft->keep();
        if (saved) {
            saved->append(frame_saved_game(save_game(match)));
            saved->keep();
        }
        if (interrupted()) print_warning(fmt::format("interrupted at tick {}", world.now));

        Json result = result_json(result_of(match));
        result.update({{"ticks", world.now}, {"hash", to_hex(match.hash())}});
        std::map<std::string, std::int64_t> events;
        counts.add_to(events);
        if (!json) std::erase_if(events, [](const auto& entry) { return entry.second == 0; });
        result["events"] = events;
        print_result(result, json);
        return check_script_errors(world.score.script_errors) ? Exit::success : Exit::check_failed;
    }

    Exit play_many(int count) const {
        if (!(record + files.save + files.resume).empty())
            throw InputError{
                "--record, --save and --resume are for one match; leave --runs out, and give its "
                "--seed"};
        const std::shared_ptr<const Stage> stage = game.open();
        ScriptConsole console;
        const MatchSetup first = setup(*stage);
        const LoadoutTurns turns = loadouts.turns(stage->content);
        const BalanceFigures balance =
            run_balance(stage, {first, count, jobs, bots, last_tick(stage->content),
                                [] { return !interrupted(); }, turns,
                                [&](const Match& match) { console.watch(match); }});
        Json figures = to_json_value(balance);
        if (interrupted()) print_warning("interrupted; only whole runs are counted");
        if (!json && !csv) figures.erase("events");
        if (csv) {
            print_text(balance_csv(figures));
        } else {
            print_result(figures, json);
        }
        return check_script_errors(balance.script_errors) ? Exit::success : Exit::check_failed;
    }

    Exit run() const {
        if (csv && json) throw InputError{"give --csv or --json, not both"};
        catch_interrupts();
        return runs || csv ? play_many(runs.value_or(1)) : play_one();
    }
};

}  // namespace

void add_sim_command(CommandLine& root) {
    const auto sim = std::make_shared<Simulate>();
    CommandLine command =
        root.command("sim", "Play matches with autoplay and no network, as fast as they go",
                     "sortie sim --seed 1 --ticks 3600 --bots 4 --record match.replay\n  sortie "
                     "sim --runs 50 --jobs 2 --difficulty hard",
                     [sim] { return sim->run(); });
    command
        .number("--seed", sim->seed, 0, std::numeric_limits<std::uint64_t>::max(),
                "The match's seed; by default, 1")
        .number("--ticks", sim->ticks, 0, 1'000'000'000,
                "Stop at this tick, unless it is won or lost sooner; by default, after an hour")
        .number("--bots", sim->bots, 0, max_seats, "Autoplay players")
        .number("--runs", sim->runs, 1, 1'000'000,
                "Play so many seeds, and print figures for balancing")
        .number("--jobs", sim->jobs, 1, 256, "Runs to play at once")
        .text("--record", sim->record, "Write a replay to this file")
        .flag("--no-view-track", sim->no_view_track, "Leave what a spectator saw out of the replay")
        .text("--save", sim->files.save, "Save the game to this file at the end")
        .text("--resume", sim->files.resume, "Go on from this saved game")
        .flag("--csv", sim->csv, "Print the figures of --runs as CSV")
        .json(sim->json);
    sim->loadouts.declare(command);
    sim->game.declare(command);
}

}  // namespace sortie
