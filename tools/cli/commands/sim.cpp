#include <limits>

#include <fmt/core.h>

#include "shared/core/text.hpp"
#include "sim/match.hpp"
#include "sim/replay/recorder.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/commands/game_flags.hpp"
#include "tools/cli/draft_file.hpp"
#include "tools/cli/fields_json.hpp"
#include "tools/cli/interrupt.hpp"

namespace sortie {
namespace {

/// How often each kind of event has happened.
class EventCounts {
public:
    void add(const Events& events) {
        auto* count = counts_.data();
        for_each_field<Events>(
            [&](std::string_view /*name*/, auto list) { *count++ += (events.*list).size(); });
    }

    Json json() const {
        Json named;
        for_each_field<Events>([&](std::string_view name, auto /*list*/) {
            const std::size_t count = counts_.at(named.size());
            named[std::string{name}] = count;
        });
        return named;
    }

private:
    std::array<std::size_t, boost::pfr::tuple_size_v<Events>> counts_{};
};

struct Simulate {
    GameFlags game;
    std::uint64_t seed = 1;
    std::int64_t ticks = 3600;
    int bots = 4;
    std::string record;
    bool json = false;

    Exit run() const {
        const MatchSetup setup{.seed = seed, .seats = std::max(bots, 1)};
        Match match{game.open(), setup};
        const World& world = match.world();
        catch_interrupts();
        std::optional<DraftFile> draft;
        std::optional<Recorder> recorder;
        if (!record.empty()) {
            DraftFile& file = draft.emplace(record);
            recorder.emplace(*match.stage(), setup,
                             [&file](ByteView bytes) { file.append(bytes); });
        }

        std::vector<Command> commands;
        for (std::uint8_t seat = 0; std::cmp_less(seat, bots); ++seat) {
            commands.push_back({CommandKind::autoplay, seat});
        }
        EventCounts events;
        while (world.now < ticks && world.score.outcome == Outcome::running && !interrupted()) {
            match.step(commands);
            if (recorder) recorder->record(match, commands);
            events.add(match.events());
            commands.clear();
        }
        if (recorder) recorder->finish(match);
        if (draft) draft->keep();
        if (interrupted())
            print_warnings(std::array{fmt::format("interrupted at tick {}", world.now)});

        Json result{{"ticks", world.now}, {"hash", to_hex(match.hash())}};
        result.update(to_json_value(world.score));
        result["events"] = events.json();
        print_result(result, json);
        return Exit::success;
    }
};

}  // namespace

void add_sim_command(CommandLine& root) {
    const auto sim = std::make_shared<Simulate>();
    CommandLine command =
        root.command("sim", "Play a match with autoplay and no network, as fast as it goes",
                     "sortie sim --seed 1 --ticks 3600 --bots 4 --record match.replay",
                     [sim] { return sim->run(); });
    command
        .number("--seed", sim->seed, 0, std::numeric_limits<std::uint64_t>::max(),
                "The match's seed")
        .number("--ticks", sim->ticks, 0, 1'000'000'000,
                "Stop here, unless it is won or lost sooner")
        .number("--bots", sim->bots, 0, max_seats, "Autoplay players")
        .text("--record", sim->record, "Write a replay to this file")
        .json(sim->json);
    sim->game.declare(command);
}

}  // namespace sortie
