#include "tools/viewer/host/page_files.hpp"

namespace sortie::viewer {

const std::map<std::string_view, std::string_view>& page_files() {
    using namespace std::string_view_literals;
    static const std::map<std::string_view, std::string_view> files{
#include "page_files.inc"
    };
    return files;
}

}  // namespace sortie::viewer
