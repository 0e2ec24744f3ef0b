#pragma once

#include <set>

#include "sim/match.hpp"

namespace sortie {

/// What went wrong with the agents of some matches.
struct AuditFigures {
    std::int64_t runs = 0;
    std::int64_t won = 0;
    std::int64_t lost = 0;
    std::int64_t ticks = 0;
    std::int64_t kills = 0;
    std::int64_t most_engaged = 0;  ///< This many enemies were engaged with one player at once.
    std::int64_t most_attack_weight = 0;
    std::int64_t ticket_violations = 0;  ///< This counts players over a limit, summed over ticks.
    std::int64_t left_level = 0;
    std::int64_t agents_with_goal = 0;  ///< Only goals that they could reach count.
    std::int64_t stuck = 0;
    std::int64_t never_arrived = 0;  ///< These gave up or went in circles, but are not stuck.
    std::int64_t script_errors = 0;
};
SORTIE_FIELDS(AuditFigures, runs, won, lost, ticks, kills, most_engaged, most_attack_weight,
              ticket_violations, left_level, agents_with_goal, stuck, never_arrived, script_errors);

/// Watches one match. It counts from the world itself, and trusts none of the rules' own sums.
class Auditor {
public:
    static constexpr int stuck_seconds = 5;
    static constexpr float stuck_metres = 1;
    /// An agent that keeps one goal this long without treading new ground will never arrive.
    static constexpr int futile_seconds = 15;

    /// A line for each fault goes in `findings`.
    Auditor(AuditFigures& figures, std::vector<std::string>& findings)
        : figures_(figures), findings_(findings) {}

    /// Call this after each step.
    void watch(const Match& match);

private:
    struct Journey {
        Vec3 anchor;
        Ticks since = 0;
    };

    /// One agent's attempt to reach one goal.
    struct Trip {
        Vec3 goal;
        Vec3 position;
        std::set<std::array<std::int32_t, 3>> cells_trodden;
        Ticks since_new_ground = 0;
        bool blocked = false;
    };

    /// A goal that an agent was stopped short of, and has not reached since.
    struct Failure {
        Vec3 goal;
        Tick tick = 0;
    };

    void count_tickets(const Match& match);
    void follow_journeys(const Match& match);
    void follow_trips(const Match& match);
    void follow_failures(const Match& match);
    void judge_futile_trip(const Match& match, EntityId id, const Trip& trip);
    void report(const Match& match, const Identity& agent, std::string_view fault);

    AuditFigures& figures_;
    std::vector<std::string>& findings_;
    std::map<EntityId, Journey> journeys_;
    std::map<EntityId, Trip> trips_;
    std::map<EntityId, Failure> failures_;
    std::set<EntityId> reported_;  ///< An agent counts once, whether it is stuck or never arrives.
};

}  // namespace sortie
