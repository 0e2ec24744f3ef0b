#include "shared/rules/content.hpp"

#include "shared/content/read_definitions.hpp"
#include "shared/rules/ai/prepare.hpp"
#include "shared/rules/combat/patterns/prepare.hpp"
#include "shared/rules/mode/prepare.hpp"

namespace sortie {

std::optional<Content> read_content(const Pack& pack, Faults& faults) {
    return read_definitions<Content>(pack, faults,
                                     [&](Content& content, const Node& document, Faults& found) {
                                         convert_seconds(content, content.match.tick_rate);
                                         prepare_projectiles(content, pack, document, found);
                                         prepare_brains(content, pack, document, found);
                                         prepare_level_scripts(content, document, found);
                                         prepare_declarations(content, pack, found);
                                     });
}

Content read_content(const Pack& pack) {
    Faults faults;
    std::optional<Content> content = read_content(pack, faults);
    faults.raise_if_any();
    return std::move(content).value_or(Content{});
}

}  // namespace sortie
