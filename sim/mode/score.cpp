#include "sim/mode/score.hpp"

#include <algorithm>

namespace sortie {

namespace {

/// Finds an agent that acted in this tick, even if it then died.
Identity identity_of(EntityId id, const Table<Identity>& agents, const Events& events) {
    for (const Death& death : events.death) {
        if (death.victim.entity == id) return death.victim;
    }
    return agents.contains(id) ? agents.at(id) : Identity{};
}

void credit_players(Roster& roster, const Events& events, const Seats& seats,
                    const Table<Identity>& agents, const MatchRules& rules) {
    PlayerRecord no_one;
    const auto record = [&](const Identity& agent) -> PlayerRecord& {
        PlayerRecord* known = roster.find(agent.record);
        return known ? *known : no_one;
    };
    // What a player's turret does is theirs, but what it suffers is not.
    const auto own_record = [&](const Identity& agent) -> PlayerRecord& {
        return agent.seat == no_seat ? no_one : record(agent);
    };
    const auto is_fair_game = [&](const Identity& victim, const Identity& source) {
        return victim.team == Team::enemies ? !rules.are_allied(victim, source)
                                            : rules.are_hostile(victim, source);
    };
    for (const Healing& healing : events.healing) record(healing.source).healing += healing.points;
    for (const Projectile& shot : events.launch) ++record(shot.launch.owner).shots;
    for (const Wound& wound : events.wound) {
        own_record(wound.victim).damage_taken += wound.points;
        if (!is_fair_game(wound.victim, wound.source)) continue;
        record(wound.source).damage_dealt += wound.points;
        record(wound.source).hits += wound.projectile && wound.type == DamageType::impact ? 1 : 0;
    }
    for (const Death& death : events.death) {
        ++own_record(death.victim).deaths;
        record(death.killer).kills += is_fair_game(death.victim, death.killer) ? 1 : 0;
    }
    for (const EntityId id : events.revival) {
        ++record(identity_of(id, agents, events)).revives;
    }
    for (const Seat& seat : seats.list) {
        if (seat.control == Control::empty) continue;
        PlayerRecord& own = record({.record = roster.key_of(seat.record)});
        const bool autoplay = seat.control == Control::autoplay;
        ++(autoplay ? own.ticks_on_autoplay : own.ticks_played);
        roster.by_autoplay |= autoplay;
    }
}

}  // namespace

void keep_score(Score& score, Roster& roster, const Events& events, const Seats& seats,
                const Table<Identity>& agents, const MatchRules& rules) {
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
    credit_players(roster, events, seats, agents, rules);
}

}  // namespace sortie
