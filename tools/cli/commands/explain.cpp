#include "sim/ai/brains/explain.hpp"

#include <fstream>

#include "shared/core/error.hpp"
#include "shared/core/files.hpp"
#include "shared/core/json.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/output.hpp"
#include "tools/replays/open_replay.hpp"

namespace sortie {
namespace {

Json brains_in(const Match& match) {
    const World& world = match.world();
    Json list = Json::array();
    for (const auto& [id, mind] : world.awareness) {
        list.push_back({{"entity", id.raw},
                        {"agent", match.stage()->content.agent.name(world.agents.at(id).def)},
                        {"alertness", name_of(mind.alertness)}});
    }
    return list;
}

/// Each list becomes lines that read as prose.
void reword(Json& result, const Explanation& why) {
    Json& branch = result["branch"] = Json::array();
    for (const auto& [node, name, at, depth] : why.branch) {
        branch.push_back(fmt::format("{:{}}{}{}{}  ({})", "", 2 * depth, node,
                                     name.empty() ? "" : " ", name, at));
    }
    Json& board = result["blackboard"] = Json::array();
    for (const auto& [key, value] : why.blackboard)
        board.push_back(fmt::format("{} = {}", key, value));
    Json& abilities = result["abilities"] = Json::object();
    for (const auto& [ability, score, refused, trace] : why.abilities) {
        abilities[ability] = !refused ? fmt::format("scores {:.3g}", score.value_or(0))
                                      : fmt::format("refused: {}{}", name_of(*refused),
                                                    trace ? fmt::format(" ({})", *trace) : "");
    }
}

struct ExplainFlags {
    std::string file;
    std::int64_t tick = 0;
    std::optional<std::int64_t> entity;
    bool json = false;

    Match replayed() const {
        std::ifstream stream = open_for_reading(file);
        return naming(file, [&] { return ReplayReader{stream}.match_at(tick); });
    }

    Exit run() const {
        const Match match = replayed();
        Json result{{"tick", tick}};
        if (entity) {
            const EntityId id{static_cast<std::uint32_t>(*entity)};
            if (!match.world().brains.contains(id)) {
                throw InputError{
                    "entity {} has no brain at tick {}; leave --entity out to list those that have",
                    id.raw, tick};
            }
            const Explanation why = explain(id, match.world(), *match.stage());
            result.update(to_json_value(why));
            if (!json) reword(result, why);
        } else {
            result["brains"] = brains_in(match);
        }
        print_result(result, json);
        return Exit::success;
    }
};

}  // namespace

void add_explain_command(CommandLine& replay) {
    const auto flags = std::make_shared<ExplainFlags>();
    replay
        .command("explain", "Say why an enemy or autoplay did what it did in a tick",
                 "sortie replay explain match.replay --tick 600 --entity 491521",
                 [flags] { return flags->run(); })
        .text("FILE", flags->file, "A replay")
        .required()
        .number("--tick", flags->tick, 0, std::numeric_limits<std::int64_t>::max(),
                "The tick, as it ended")
        .required()
        .number("--entity", flags->entity, 1, std::numeric_limits<std::uint32_t>::max(),
                "Whom to explain; without it, they are listed")
        .json(flags->json);
}

}  // namespace sortie
