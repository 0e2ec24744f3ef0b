#pragma once

#include "shared/core/json.hpp"

namespace sortie::viewer {

/// Merges the changes into the user's file, and gives all that it then holds. So nothing is lost
/// that another page saved. Throws InputError, and leaves the file alone, if it cannot be read.
Json update_saved_options(const Json& changes);

}  // namespace sortie::viewer
