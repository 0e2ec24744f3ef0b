#include "server/recorded_match.hpp"

#include <fmt/format.h>

#include "server/result_json.hpp"
#include "sim/replay/saved_game.hpp"

namespace sortie {

RecordedMatch::RecordedMatch(Match match, const Host& host)
    : host_(host), match_(std::move(match)) {}

void RecordedMatch::begin_recording() {
    const std::uint64_t seed = match_.world().run.seed;
    host_.journal.count(&ServerCounters::matches_started);
    host_.journal.log(LogLevel::info, fmt::format("match with seed {} {}", seed,
                                                  match_.resumed() ? "resumed" : "started"));
    replay_ = host_.storage.begin_replay(seed);
    if (!replay_) return;
    recorder_.emplace(
        match_,
        [this](Chunk chunk) { recording_ = host_.storage.append(replay_, std::move(chunk)); },
        host_.options.view_track);
}

void RecordedMatch::step(std::span<const Command> commands) {
    if (!std::exchange(stepped_, true)) begin_recording();
    const std::int64_t errors_before = match_.world().score.script_errors;
    match_.step(commands);
    host_.journal.count(&ServerCounters::script_errors,
                        match_.world().score.script_errors - errors_before);
    const Events& events = match_.events();
    host_.journal.count(&ServerCounters::bad_commands, events.bad_command.size());
    if (recorder_ && recording_) recorder_->record(match_, commands);
    if (!events.checkpoint.empty() || !events.scene_change.empty()) save();
}

void RecordedMatch::save() const {
    if (!host_.options.save_file.empty() && match_.world().score.outcome == Outcome::running)
        host_.storage.save(save_game(match_));
}

void RecordedMatch::finish() {
    if (!std::exchange(stepped_, false)) return;
    const Score& score = match_.world().score;
    host_.journal.count(&ServerCounters::matches_won, score.outcome == Outcome::won ? 1 : 0);
    host_.journal.count(&ServerCounters::matches_lost, score.outcome == Outcome::lost ? 1 : 0);
    host_.journal.log(
        LogLevel::info,
        fmt::format("match with seed {} {} after {} ticks: {} shots, {} hits, {} kills, {} "
                    "ignitions, {} waves",
                    match_.world().run.seed,
                    score.outcome == Outcome::running ? "stopped" : name_of(score.outcome),
                    score.ticks, score.shots, score.hits, score.kills, score.ignitions,
                    score.waves));
    save();
    if (!recorder_) return;
    recorder_->finish(match_);
    host_.storage.end_replay(replay_, one_line(result_json(result_of(match_))) + '\n');
}

void RecordedMatch::abandon() {
    if (!std::exchange(stepped_, false) || !recorder_) return;
    recorder_->flush();
    host_.storage.end_replay(replay_, "");
}

}  // namespace sortie
