#pragma once

#include <span>

#include "shared/rules/agents/hitbox.hpp"
#include "shared/rules/combat/projectiles/flight.hpp"
#include "shared/rules/content.hpp"

namespace sortie {

/// A body or a part that a projectile has gone through, and so does not meet again.
struct Piercing {
    EntityId agent;
    std::uint8_t part = Strike::no_part;

    friend constexpr bool operator==(Piercing, Piercing) = default;
};
SORTIE_FIELDS(Piercing, agent, part);

/// Bodies and parts together. The next one stops the projectile.
inline constexpr std::size_t max_piercings = 32;

/// Offers the strike the agent's body, and each of its parts whose bit in `broken` is clear.
void consider_agent(Strike& strike, const Hitbox& agent, std::uint8_t broken, const Sweep& sweep,
                    std::span<const Piercing> passed, const Content& content);

/// What striking an agent of this kind does.
HitResponses respond_to(const Strike& strike, const AgentDef& agent,
                        DefId<ProjectileDef> projectile, std::span<const Piercing> passed,
                        const Content& content);

/// The farthest that any part stands out from its agent's capsule, seen from above.
float longest_overhang(const Content& content);

}  // namespace sortie
