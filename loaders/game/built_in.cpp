#include "loaders/game/built_in.hpp"

namespace sortie {

const std::map<std::string, std::string_view>& built_in_files() {
    using std::string_view_literals::operator""sv;
    static const std::map<std::string, std::string_view> files{
#include <built_in_files.inc>
    };
    return files;
}

}  // namespace sortie
