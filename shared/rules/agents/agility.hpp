#pragma once

#include "shared/rules/agents/movement.hpp"

namespace sortie {

struct StaminaDef {
    /// Its full stamina.
    Real<0, 1e6> points = 100;
    /// The points that it regains each second, once it has rested.
    Real<0, 1e6> recovery = 30;
    /// The time from its last try at spending stamina until it begins to recover.
    Seconds<0, 60> rest = 0.8F;
    /// The cost of each second of sprinting.
    Real<0, 1e6> sprint = 15;
    /// The cost of a jump.
    Real<0, 1e6> jump = 0;
    /// The cost of a dash.
    Real<0, 1e6> dash = 30;
};
SORTIE_FIELDS(StaminaDef, points, recovery, rest, sprint, jump, dash);

struct DashDef {
    /// The speed of a dash, in m/s.
    Real<0, max_speed> speed = 16;
    /// How long a dash lasts.
    Seconds<0.01, 5> duration = 0.2F;
    /// The time from the end of one dash until it can dash again.
    Seconds<0, 600> cooldown = 0.6F;
};
SORTIE_FIELDS(DashDef, speed, duration, cooldown);

/// Like every predicted timer, these count the agent's own commands.
struct Agility {
    float fatigue = 0;  ///< Stamina that is spent.
    Ticks until_rested = 0;
    Ticks dash_left = 0;
    Ticks dash_cooldown = 0;
    Angle dash_heading;
};
SORTIE_FIELDS(Agility, fatigue, until_rested, dash_left, dash_cooldown, dash_heading);

struct AgentDef;

/// Takes the stance, starts and carries on a dash, and pays for them and for a jump. It leaves in
/// the intent what the agent can afford, and the pace at which it then walks.
void exert(Body& body, Agility& agility, Intent& intent, const AgentDef& def,
           const Collision& level, const MatchRules& rules);

}  // namespace sortie
