#pragma once

#include <functional>
#include <optional>

#include "tools/viewer/host/show.hpp"

namespace sortie::viewer {

/// Throws InputError if this build has no page.
void require_page();

/// Serves the show until `stopping` is true. `ready` is told the page's URL. Throws InputError.
void present(Show& show, std::optional<std::uint16_t> port,
             const std::function<void(const std::string&)>& ready,
             const std::function<bool()>& stopping);

}  // namespace sortie::viewer
