#include "tools/cli/commands/loadout_flags.hpp"

#include <map>

#include "shared/core/error.hpp"
#include "tools/loadtest/load_plan.hpp"

namespace sortie {

void LoadoutFlags::declare(CommandLine& command) {
    command.texts("--loadout", given_,
                  "One of the pack's for the bots, with any weight, as in scout:3");
}

std::vector<std::string> LoadoutFlags::turns() const {
    if (given_.size() > most_loadouts)
        throw InputError{"--loadout may be given at most {} times", most_loadouts};
    std::multimap<double, std::string> by_phase;
    for (const std::string& text : given_) {
        const auto [name, weight] = WeightedName::parse("--loadout", text);
        for (int turn = 0; turn < weight; ++turn) by_phase.emplace((turn + 0.5) / weight, name);
    }
    std::vector<std::string> names;
    for (const auto& [phase, name] : by_phase) names.push_back(name);
    return names;
}

LoadoutTurns LoadoutFlags::turns(const Content& content) const {
    LoadoutTurns ids;
    for (const std::string& name : turns()) ids.push_back(content.loadout.require(name, "loadout"));
    return ids;
}

}  // namespace sortie
