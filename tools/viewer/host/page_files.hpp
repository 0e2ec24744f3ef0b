#pragma once

#include <map>
#include <string_view>

namespace sortie::viewer {

/// The bundled page, by path. It is empty in a build with SORTIE_VIEWER off.
const std::map<std::string_view, std::string_view>& page_files();

}  // namespace sortie::viewer
