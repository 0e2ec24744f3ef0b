#pragma once

#include "shared/content/definitions.hpp"

namespace sortie {

struct PathDef {
    bool unused = false;
};
SORTIE_FIELDS(PathDef, unused);

struct WaveDef {
    bool unused = false;
};
SORTIE_FIELDS(WaveDef, unused);

struct PatternDef {
    bool unused = false;
};
SORTIE_FIELDS(PatternDef, unused);

}  // namespace sortie
