#pragma once

#include "shared/content/definitions.hpp"

namespace sortie {

struct PartDef {
    bool unused = false;
};
SORTIE_FIELDS(PartDef, unused);

}  // namespace sortie
