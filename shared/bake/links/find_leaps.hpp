#pragma once

#include <string>
#include <vector>

#include "shared/bake/links/survey.hpp"

namespace sortie {

/// Adds the drops, jumps and clambers that save a long walk, or lead where no walk does. The result
/// is the same for any number of threads.
void find_leaps(const LinkSite& site, int threads, std::vector<Link>& links,
                std::vector<std::string>& warnings);

}  // namespace sortie
