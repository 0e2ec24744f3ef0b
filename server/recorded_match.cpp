#include "server/recorded_match.hpp"

#include "server/replay_file.hpp"
#include "shared/core/error.hpp"

namespace sortie {

template <class Write>
void RecordedMatch::write_or_give_up(const Write& write) {
    try {
        write();
    } catch (const InputError& error) {
        recorder_.reset();
        ++counters_.recording_failures;
        options_.log(LogLevel::error,
                     fmt::format("the match goes on unrecorded: {}", error.what()));
    }
}

RecordedMatch::RecordedMatch(std::shared_ptr<const Stage> stage, const ServerOptions& options,
                             ServerCounters& counters)
    : options_(options),
      counters_(counters),
      setup_{options.setup.seed + counters.matches_started++, options.setup.seats,
             options.setup.start_tick},
      match_(std::move(stage), setup_) {
    options_.log(LogLevel::info, fmt::format("match with seed {} started", setup_.seed));
    if (options.record_folder.empty()) return;
    write_or_give_up([&] {
        file_ = new_replay_file(options.record_folder, setup_.seed);
        recorder_ = record_to_file(file_, *match_.stage(), setup_);
    });
}

void RecordedMatch::step(std::span<const Command> commands) {
    match_.step(commands);
    counters_.bad_commands += match_.events().bad_command.size();
    if (recorder_) write_or_give_up([&] { recorder_->record(match_, commands); });
}

void RecordedMatch::finish() {
    if (recorder_) write_or_give_up([&] { recorder_->finish(match_); });
    const Score& score = match_.world().score;
    options_.log(
        LogLevel::info,
        fmt::format(
            "match with seed {} {} after {} ticks: {} shots, {} hits, {} kills, {} "
            "ignitions, {} waves{}",
            setup_.seed, score.outcome == Outcome::running ? "stopped" : name_of(score.outcome),
            match_.world().now - setup_.start_tick, score.shots, score.hits, score.kills,
            score.ignitions, score.waves, recorder_ ? "; replay in " + file_.string() : ""));
    recorder_.reset();
}

}  // namespace sortie
