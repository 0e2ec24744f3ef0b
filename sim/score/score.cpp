#include "sim/score/score.hpp"

namespace sortie {
namespace {

Outcome judge(const Seats& seats, const Table<Encounter>& encounters) {
    if (!encounters.empty() && !next_objective(encounters)) return Outcome::won;
    bool anyone = false;
    for (const Seat& seat : seats.list) {
        if (seat.control == Control::empty) continue;
        if (!seat.out) return Outcome::running;
        anyone = true;
    }
    return anyone ? Outcome::lost : Outcome::running;
}

}  // namespace

void keep_score(Score& score, Events& events, const Seats& seats,
                const Table<Encounter>& encounters) {
    score.shots += std::ssize(events.launch);
    score.hits += std::ranges::count_if(events.hit, [](const ProjectileHit& hit) {
        return hit.zone != HitZone::prop && hit.zone != HitZone::hands;
    });
    score.ignitions += std::ssize(events.ignition);
    score.waves += std::ssize(events.wave);
    for (const Death& death : events.death) {
        ++(death.victim.team == Team::enemies ? score.kills : score.deaths);
    }
    if (score.outcome != Outcome::running) return;
    score.outcome = judge(seats, encounters);
    if (score.outcome != Outcome::running) events.ending.push_back(score.outcome);
}

}  // namespace sortie
