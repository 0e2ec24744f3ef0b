#include "server/recorded_match.hpp"

#include <fmt/format.h>

#include "server/recovery/crash_note.hpp"
#include "server/result_json.hpp"
#include "sim/replay/saved_game.hpp"

namespace sortie {

RecordedMatch::RecordedMatch(Match match, const Host& host)
    : host_(host), match_(std::move(match)), resumed_(match_.resumed()) {}

RecordedMatch::RecordedMatch(RecoveredMatch recovered, const Host& host)
    : host_(host),
      match_(std::move(recovered.match)),
      room_(std::move(recovered.room)),
      resumed_(recovered.resumed),
      recovered_(recovered.recovered),
      begun_(true),
      replay_(host.storage.continue_replay(match_.world().run.seed, std::move(recovered.replay))) {
    if (!recovered.complete)
        space_keyframes(recorder_.emplace(match_, sink(), std::move(recovered.recording)));
}

Recorder::Sink RecordedMatch::sink() {
    return [this](Chunk chunk) { recording_ = host_.storage.append(replay_, std::move(chunk)); };
}

void RecordedMatch::space_keyframes(Recorder& recorder) const {
    if (host_.options.recover) recorder.set_keyframe_interval(recovery_keyframe_seconds);
}

void RecordedMatch::keep(const std::string& name, const std::optional<MatchRequest>& request,
                         const Seating& seating) {
    room_ = {name, request, seating, host_.options.public_address, room_.recoveries};
    write_room();
}

void RecordedMatch::write_room() const {
    // A run that is saved goes on from its save, and so must not be taken up as well.
    if (replay_ && host_.options.save_file.empty())
        host_.storage.keep_room(replay_, room_state_text(room_));
}

void RecordedMatch::begin() {
    if (std::exchange(begun_, true)) return;
    const std::uint64_t seed = match_.world().run.seed;
    host_.journal.count(&ServerCounters::matches_started);
    host_.journal.log(LogLevel::info,
                      fmt::format("match with seed {} {}", seed, resumed_ ? "resumed" : "started"));
    replay_ = host_.storage.begin_replay(seed);
    if (!replay_) return;
    write_room();
    space_keyframes(recorder_.emplace(match_, sink(), host_.options.view_track, room_.name));
}

void RecordedMatch::step(std::span<const Command> commands) {
    begin();
    const CrashNote note{replay_ ? Storage::crash_file(*replay_) : ""};
    if (++steps_ == Tick{probation_seconds} * match_.content().match.tick_rate &&
        std::exchange(room_.recoveries, 0) > 0)
        write_room();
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
    if (!std::exchange(begun_, false)) return;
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
    if (recorder_) recorder_->finish(match_);
    host_.storage.end_replay(replay_, one_line(result()) + '\n');
}

void RecordedMatch::abandon() {
    if (!std::exchange(begun_, false) || !recorder_) return;
    recorder_->flush();
    host_.storage.end_replay(replay_, "");
}

bool RecordedMatch::hand_over() {
    begin();
    if (!recorder_) return false;
    recorder_->pause(match_);
    if (!recording_) return false;
    begun_ = false;
    host_.storage.offer_replay(replay_, one_line(result()) + '\n');
    host_.journal.count(&ServerCounters::matches_handed_over);
    host_.journal.log(LogLevel::info, fmt::format("match with seed {} is handed over at tick {}",
                                                  match_.world().run.seed, match_.world().now));
    return true;
}

Json RecordedMatch::result() const {
    MatchResult facts = result_of(match_);
    facts.match = room_.name;
    facts.resumed = resumed_;
    facts.recovered = recovered_;
    return result_json(facts);
}

}  // namespace sortie
