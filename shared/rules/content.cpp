#include "shared/rules/content.hpp"

#include "shared/content/read_definitions.hpp"

namespace sortie {

Content read_content(const Pack& pack) {
    auto content = read_definitions<Content>(pack);
    convert_seconds(content, content.match.tick_rate);
    return content;
}

}  // namespace sortie
