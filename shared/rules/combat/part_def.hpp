#pragma once

#include "shared/content/definitions.hpp"
#include "shared/core/flags.hpp"
#include "shared/core/vec3.hpp"

namespace sortie {

struct ProjectileDef;

/// What a hit can do, in the order in which it does it.
SORTIE_ENUM(HitResponse, damage, shatter, pierce, reflect, block);
using HitResponses = Flags<HitResponse>;

/// One for each bit of AgentStatus::broken_parts.
inline constexpr std::size_t max_parts = 8;

inline std::string fault_of(HitResponses responses) {
    const std::array ways{responses.has(HitResponse::pierce), responses.has(HitResponse::reflect),
                          responses.has(HitResponse::block)};
    return std::ranges::count(ways, true) > 1
               ? "'response' may hold only one of 'pierce', 'reflect' and 'block'"
               : "";
}

/// How a part answers some types of projectile.
struct PartException {
    /// The projectiles that this entry is for.
    std::vector<Ref<ProjectileDef>> projectiles;
    /// What happens when one of those hits the part.
    HitResponses response = HitResponses::of({HitResponse::shatter});

    std::string fault() const { return fault_of(response); }
};
SORTIE_FIELDS(PartException, projectiles, response);

/// A box that an agent carries and that turns with it: a shield, a plate, a weak spot.
struct PartDef {
    /// A name for a renderer to know the part by.
    std::string name;
    /// The part's centre, in metres from the feet, with +Z ahead. It sinks as the agent crouches.
    Vec3 position{0, 1, 0.6F};
    /// The part's width, height and depth, in metres.
    Vec3 size{1, 1.6F, 0.1F};
    /// What happens when a projectile hits the part.
    HitResponses response = HitResponses::of({HitResponse::block});
    /// Multiplies the damage that the response `damage` passes on to the agent.
    Real<0, 100> damage_multiplier = 1;
    /// Other responses, for certain projectiles. The first entry that names the projectile counts.
    std::vector<PartException> against;

    std::string fault() const {
        constexpr float largest = 20;
        if (std::min({size.x, size.y, size.z}) <= 0 || length(size) > largest ||
            length(position) > largest) {
            return "'size' must be above 0 each way, and it and 'position' at most 20 long";
        }
        return fault_of(response);
    }
};
SORTIE_FIELDS(PartDef, name, position, size, response, damage_multiplier, against);

}  // namespace sortie
