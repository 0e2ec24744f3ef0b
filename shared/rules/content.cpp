#include "shared/rules/content.hpp"

#include "shared/content/read_definitions.hpp"
#include "shared/rules/brain/prepare.hpp"
#include "shared/rules/patterns/prepare.hpp"

namespace sortie {

Content read_content(const Pack& pack) {
    return read_definitions<Content>(pack,
                                     [&](Content& content, const Node& document, Faults& faults) {
                                         convert_seconds(content, content.match.tick_rate);
                                         prepare_projectiles(content, pack, document, faults);
                                         prepare_brains(content, pack, document, faults);
                                     });
}

}  // namespace sortie
