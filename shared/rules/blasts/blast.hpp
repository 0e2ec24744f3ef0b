#pragma once

#include "shared/core/vec3.hpp"
#include "shared/rules/agents/identity.hpp"

namespace sortie {

struct BlastDef {
    bool unused = false;
};
SORTIE_FIELDS(BlastDef, unused);

/// Asks for an explosion in this tick.
struct Blast {
    Identity source;
    Vec3 position;
    DefId<BlastDef> def;
};

}  // namespace sortie
