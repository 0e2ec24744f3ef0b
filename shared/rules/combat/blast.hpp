#pragma once

#include "shared/content/definitions.hpp"
#include "shared/core/vec3.hpp"
#include "shared/rules/agents/damage.hpp"
#include "shared/rules/agents/factions.hpp"
#include "shared/rules/agents/identity.hpp"

namespace sortie {

struct AreaDef;
struct FireDef;

struct BlastDef {
    /// How far it reaches, in metres.
    Real<0.1, 50> radius = 4;
    /// The share of the radius within which it has its full force. From there it falls to nothing
    /// at the edge.
    Real<0, 0.99> core = 0.25F;
    /// The blast damage within the core.
    Real<0, 1e9> damage = 50;
    /// What it does besides its damage. These fall with distance too.
    HitEffects effects;
    /// Whether it sets alight the agents, props and scenery that it reaches.
    bool ignites = false;
    /// A fire that is left at its centre.
    std::optional<Ref<FireDef>> fire;
    /// An area that is left at its centre.
    std::optional<Ref<AreaDef>> area;
    /// Whom it acts on, as seen by whoever made it.
    Affects affects = everything;

    /// Of the damage and the effects, at this distance from the centre.
    float share_at(float metres) const {
        return std::clamp((1 - metres / radius) / (1 - core), 0.0F, 1.0F);
    }
};
SORTIE_FIELDS(BlastDef, radius, core, damage, effects, ignites, fire, area, affects);

/// Asks for an explosion in this tick.
struct Blast {
    Identity source;
    Vec3 position;  ///< Clear of any surface: one that is in a wall is on neither side of it.
    DefId<BlastDef> def;
    MaybeId<ProjectileDef> projectile;  ///< This is null if a prop blew up.
};

}  // namespace sortie
