#include "sim/mode/judge.hpp"

#include <algorithm>

namespace sortie {

namespace {

bool is_wiped(const Seats& seats) {
    const auto fights_on = [](const Seat& seat) {
        return seat.control != Control::empty && !seat.out;
    };
    return seats.held() > 0 && std::ranges::none_of(seats.list, fights_on);
}

}  // namespace

void conclude(Score& score, Events& events, Outcome outcome) {
    if (score.outcome != Outcome::running) return;
    score.outcome = outcome;
    events.ending.push_back(outcome);
}

void judge_run(Run& run, Score& score, Events& events, const Seats& seats,
               const Table<Encounter>& encounters, const Stage& stage) {
    const BoundScripts& scripts = stage.map.scripts;
    const auto is_cleared = [](const Encounter& encounter) {
        return encounter.phase == EncounterPhase::cleared;
    };
    if (stage.content.match.win_when_cleared && !scripts.end_the_level && !encounters.empty() &&
        std::ranges::all_of(encounters.rows(), is_cleared))
        conclude(score, events, Outcome::won);
    if (score.outcome != Outcome::running) {
        events.scene_change.clear();
        return;
    }
    if (scripts.list.empty()) {
        for (const Point position : events.clearance) events.checkpoint.push_back(position.value());
    }

    const bool wiped =
        is_wiped(seats) && events.checkpoint.empty() && events.scene_change.so_far().empty();
    run.wiped_for = wiped ? run.wiped_for + 1 : 0;
    if (wiped && run.restarts_left <= 0) {
        conclude(score, events, Outcome::lost);
    } else if (run.wiped_for > stage.content.match.respawn_delay.ticks) {
        --run.restarts_left;
        ++score.restarts;
        events.scene_change.push_back({run.level, true});
    }
}

float encounter_size(const Run& run, const Seats& seats, const Content& content) {
    const auto others = static_cast<float>(std::max<std::ptrdiff_t>(seats.held() - 1, 0));
    return run.hardness(content).encounter_size * (1 + content.match.size_per_player * others);
}

}  // namespace sortie
