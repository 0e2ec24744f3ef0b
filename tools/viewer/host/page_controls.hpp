#pragma once

#include "shared/client/controls.hpp"
#include "shared/core/json.hpp"

namespace sortie::viewer {

/// Reads the "controls" of a request.
Controls controls_in(const Json& request);

}  // namespace sortie::viewer
