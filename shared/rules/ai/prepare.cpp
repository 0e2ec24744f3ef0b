#include "shared/rules/ai/prepare.hpp"

#include "shared/core/error.hpp"
#include "shared/rules/ai/trees/compile.hpp"
#include "shared/rules/combat/tags.hpp"
#include "shared/rules/names.hpp"

namespace sortie {
namespace {

std::vector<AgentTag> tags_named(const std::vector<std::string>& wanted, const Content& content) {
    const std::vector<std::string_view> names = tag_names(content.status);
    std::vector<AgentTag> tags;
    tags.reserve(wanted.size());
    for (const std::string& name : wanted)
        tags.push_back(static_cast<AgentTag>(index_of_name("tag", name, names)));
    return tags;
}

}  // namespace

void prepare_brains(Content& content, const Pack& pack, const Node& document, Faults& faults) {
    TreeFiles files{pack};
    std::map<std::string, std::shared_ptr<const Tree>> trees;
    for (std::size_t i = 0; i < content.agent.names.size() && faults.count() < Faults::most_listed;
         ++i) {
        AgentDef& agent = content.agent.definitions[i];
        if (agent.flying) agent.flying->integrate();
        try {
            const auto is_this = [&](const LoadoutDef& loadout) {
                return loadout.agent && loadout.agent->id.raw == i;
            };
            if (agent.flying && (content.agent.names[i] == content.match.player.name ||
                                 std::ranges::any_of(content.loadout.definitions, is_this)))
                throw InputError{"a player cannot be a flyer"};
            for (AbilityRow& row : agent.brain.abilities)
                row.tags.value = tags_named(row.target, content);
            // A faulty tree stays null, and so is reported once.
            const auto [known, is_new] = trees.try_emplace(agent.brain.tree);
            if (is_new)
                known->second =
                    std::make_shared<Tree>(compile_tree(files.open(agent.brain.tree), content));
            agent.brain.compiled.value = known->second;
        } catch (const InputError& error) {
            const std::string& name = content.agent.names[i];
            faults.add_lines(document.find("agent")->find(name)->place,
                             fmt::format("agent '{}': ", name), error.what());
        }
    }
}

}  // namespace sortie
