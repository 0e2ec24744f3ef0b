#pragma once

#include "shared/content/definitions.hpp"
#include "shared/core/quantised.hpp"

namespace sortie {

struct PropDef {
    bool unused = false;
};
SORTIE_FIELDS(PropDef, unused);

struct PropView {
    Point position;
};
SORTIE_FIELDS(PropView, position);

}  // namespace sortie
