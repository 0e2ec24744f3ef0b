#include "sim/mode/score.hpp"

#include <algorithm>

namespace sortie {

namespace {

void credit_players(Roster& roster, const Events& events, const Seats& seats,
                    const Table<Identity>& agents) {
    PlayerRecord no_one;
    const auto record = [&](const Identity& agent) -> PlayerRecord& {
        const bool held =
            agent.seat != no_seat && seats.list.at(agent.seat).control != Control::empty;
        return held && seats.list[agent.seat].record < roster.players.size()
                   ? roster.players[seats.list[agent.seat].record]
                   : no_one;
    };
    for (const Projectile& shot : events.launch) ++record(shot.launch.owner).shots;
    for (const Wound& wound : events.wound) {
        record(wound.victim).damage_taken += wound.points;
        if (wound.victim.team != Team::enemies) continue;
        record(wound.source).damage_dealt += wound.points;
        record(wound.source).hits += wound.projectile ? 1 : 0;
    }
    for (const Death& death : events.death) {
        ++record(death.victim).deaths;
        record(death.killer).kills += death.victim.team == Team::enemies ? 1 : 0;
    }
    for (const EntityId id : events.revival) {
        if (const Identity* reviver = agents.find(id)) ++record(*reviver).revives;
    }
    for (std::size_t seat = 0; seat < seats.list.size(); ++seat) {
        PlayerRecord& own = record({.seat = static_cast<std::uint8_t>(seat)});
        const bool autoplay = seats.list[seat].control == Control::autoplay;
        ++(autoplay ? own.ticks_on_autoplay : own.ticks_played);
        roster.by_autoplay |= autoplay;
    }
}

}  // namespace

void keep_score(Score& score, Roster& roster, const Events& events, const Seats& seats,
                const Table<Identity>& agents) {
    if (score.outcome != Outcome::running && events.ending.empty()) return;
    ++score.ticks;
    score.shots += std::ssize(events.launch);
    score.hits += std::ranges::count_if(events.hit, [](const ProjectileHit& hit) {
        return hit.zone != HitZone::prop && hit.zone != HitZone::hands;
    });
    score.ignitions += std::ssize(events.ignition);
    score.waves += std::ssize(events.wave);
    for (const Death& death : events.death) {
        if (death.victim.team == Team::enemies) ++score.kills;
        if (death.victim.seat != no_seat) ++score.deaths;
    }
    credit_players(roster, events, seats, agents);
}

}  // namespace sortie
