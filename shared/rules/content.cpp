#include "shared/rules/content.hpp"

#include "shared/content/read_definitions.hpp"
#include "shared/rules/ai/prepare.hpp"
#include "shared/rules/combat/patterns/prepare.hpp"
#include "shared/rules/combat/prepare.hpp"
#include "shared/rules/mode/prepare.hpp"

namespace sortie {

std::optional<Content> read_content(const Pack& pack, Faults& faults) {
    return read_definitions<Content>(pack, faults,
                                     [&](Content& content, const Node& document, Faults& found) {
                                         convert_seconds(content, content.match.tick_rate);
                                         prepare_projectiles(content, pack, document, found);
                                         prepare_factions(content, document, found);
                                         prepare_abilities(content, document, found);
                                         prepare_brains(content, pack, document, found);
                                         prepare_level_scripts(content, document, found);
                                         prepare_declarations(content, pack, found);
                                     });
}

std::vector<std::string_view> faction_names(const Content& content) {
    std::vector<std::string_view> names{"", name_of(Team::players), name_of(Team::enemies), ""};
    names.insert(names.end(), content.faction.names.begin(), content.faction.names.end());
    return names;
}

std::string_view name_of(Means means, const Content& content) {
    if (means.weapon()) return content.weapon.name(*means.weapon());
    return means.ability() ? std::string_view{content.ability.name(*means.ability())} : "";
}

Content read_content(const Pack& pack) {
    Faults faults;
    std::optional<Content> content = read_content(pack, faults);
    faults.raise_if_any();
    return std::move(content).value_or(Content{});
}

}  // namespace sortie
