#include "tools/viewer/host/game_json.hpp"

#include "server/script_json.hpp"
#include "sim/game_view.hpp"

namespace sortie::viewer {
namespace {

Json shown_variables(const GameView& game, Scope scope, std::uint32_t subject,
                     const Content& content) {
    Json shown = Json::object();
    for (DefId<VariableDef> id; content.variable.contains(id); ++id.raw) {
        const VariableDef& def = content.variable[id];
        if (def.scope == scope && def.is_shown(true))
            shown[content.variable.name(id)] =
                value_json(game.variable(id, subject), def.holds.value);
    }
    return shown;
}

/// Only values that are not the default are told, since most entities have nothing else.
Json entity_variables(const GameView& game, const Content& content) {
    Json entities = Json::object();
    for (DefId<VariableDef> id; content.variable.contains(id); ++id.raw) {
        const VariableDef& def = content.variable[id];
        if (def.scope != Scope::entity) continue;
        const std::string name{content.variable.name(id)};
        for (const EntityId entity : game.entities_with(name)) {
            if (entities.size() == most_entities_with_variables) return entities;
            entities[std::to_string(entity.raw)][name] =
                value_json(game.variable(id, entity.raw), def.holds.value);
        }
    }
    return entities;
}

Json objective_json(const ObjectiveView& objective, const Content& content) {
    return {{"def", content.objective.name(objective.def)},
            {"state", name_of(objective.state)},
            {"done", objective.done},
            {"total", objective.total},
            {"deadline", objective.deadline},
            {"task", name_of(objective.task)},
            {"position", to_json_value(objective.position.value())}};
}

/// One who is "dead" has a respawn coming, and one who is "out" has none.
Json fate_json(const GameView& game, const RosterEntry& player) {
    const auto fate = [](const char* life, Tick until = 0) {
        return Json{{"life", life}, {"until", until}};
    };
    if (const Countdown* bleeding = game.countdown(player, CountdownKind::bleed_out))
        return fate("down", bleeding->ends);
    if (player.agent) return fate("up");
    if (const Countdown* respawn = game.countdown(player, CountdownKind::respawn))
        return fate("dead", respawn->ends);
    return fate(player.deaths > 0 ? "out" : "waiting");
}

}  // namespace

Json game_json(const GameView& game, Tick restart_at, const Content& content) {
    Json players = Json::array();
    for (const RosterEntry& player : game.players()) {
        if (!player.present) continue;
        Json row = to_json_value(static_cast<const PlayerView&>(player));
        row["name"] = player.name;
        row["loadout"] = player.loadout ? Json(content.loadout.name(*player.loadout)) : Json{};
        row["fate"] = fate_json(game, player);
        if (const Countdown* task = game.countdown(player, CountdownKind::task))
            row["task"] = to_json_value(*task);
        row["variables"] = shown_variables(game, Scope::player, player.index, content);
        players.push_back(std::move(row));
    }
    Json objectives = Json::array();
    for (const ObjectiveView& objective : game.objectives())
        objectives.push_back(objective_json(objective, content));
    return {{"players", std::move(players)},
            {"restart_at", restart_at},
            {"objectives", std::move(objectives)},
            {"variables", shown_variables(game, Scope::match, 0, content)},
            {"entities", entity_variables(game, content)}};
}

Json game_json(const Match& match) {
    GameEntries entries;
    entries.refresh(match.world(), match.content());
    Bytes update;
    for (const GameEntries::Entry& entry : entries.all())
        encode_change(update, entry.key, entries.value(entry.key, entry.only_for));
    // What is over one client's limit is left out.
    GameView game{match.content()};
    game.apply(update);
    const World& world = match.world();
    const Ticks left = match.content().match.respawn_delay.ticks + 1 - world.run.wiped_for;
    return game_json(game, world.run.wiped_for > 0 ? world.now + left : 0, match.content());
}

}  // namespace sortie::viewer
