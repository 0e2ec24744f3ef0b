#pragma once

#include "shared/rules/content.hpp"

namespace sortie {

/// An opponent, as a brain or a bot knows it.
struct AttackTarget {
    Capsule shape;
    Vec3 velocity;
};

struct Attack {
    Aim aim;
    float focus = 0;
    std::uint8_t weapon = 0;
    bool fire = false;
    bool melee = false;
    bool scope = false;
};

/// How brains on the server, and bots on a client, go for someone in sight: melee when it is in
/// reach, and otherwise the best weapon, aimed where the target is going to be.
Attack plan_attack(const AgentDef& def, const Body& body, const Arsenal& arsenal,
                   const AttackTarget& target, const Content& content);

}  // namespace sortie
