#include "tools/replays/scripts_json.hpp"

#include <algorithm>

#include "server/script_json.hpp"
#include "shared/core/error.hpp"

namespace sortie {
namespace {

Json noted_value_json(const NamedValue& named) {
    const ValueType type{named.type, named.is_list ? max_value_items : 0};
    if (!type.admits(named.value))
        throw InputError{"its view track has a value that is not {}", type.describe()};
    return value_json(named.value, type);
}

Json seat_or_null(std::uint8_t seat) {
    return seat == no_seat ? Json{} : Json(seat);
}

Json note_json(const MessageNote& note, std::string_view /*kind*/) {
    if (note.fields.size() > max_typed_fields)
        throw InputError{"its view track has a message of over {} fields", max_typed_fields};
    Json fields = Json::object();
    for (const NamedValue& field : note.fields)
        fields[std::string{as_text(field.name)}] = noted_value_json(field);
    return {{"name", as_text(note.name)},
            {"from", name_of(note.from)},
            {"seat", seat_or_null(note.seat)},
            {"fields", fields}};
}

Json note_json(const TextNote& note, std::string_view kind) {
    return {{kind == "timers" ? "name" : "text", as_text(note.text)}};
}

Json note_json(const ErrorNote& note, std::string_view /*kind*/) {
    return {{"handler", as_text(note.handler)}, {"message", as_text(note.message)}};
}

Json note_json(const ObjectiveNote& note, std::string_view /*kind*/) {
    return {{"name", as_text(note.name)},
            {"state", note.shown ? name_of(note.state) : "hidden"},
            {"task", name_of(note.task)},
            {"done", note.done},
            {"total", note.total},
            {"deadline", note.deadline == 0 ? Json{} : Json(note.deadline)}};
}

Json note_json(const VariableNote& note, std::string_view /*kind*/) {
    return {{"name", as_text(note.variable.name)},
            {"value", noted_value_json(note.variable)},
            {"seat", seat_or_null(note.seat)},
            {"player", note.player.empty() ? Json{} : Json(as_text(note.player))}};
}

Json note_json(const OverflowNote& note, std::string_view /*kind*/) {
    return {{"count", note.notes}};
}

/// Gives `owner` the keys "variables" and "kept_variables", if the pack declares what it holds.
void name_variables(Json& owner, const Variables& variables, Scope scope, const Content& content) {
    const auto is_declared = [&](const Variable& variable) {
        return content.variable.contains(variable.def);
    };
    if (!std::ranges::all_of(variables.list, is_declared) || !variables.is_sound(scope, content))
        return;
    Json kept = Json::object();
    for (const Variable& variable : variables.list) {
        const VariableDef& def = content.variable[variable.def];
        if (def.lasts != Lifetime::run)
            kept[content.variable.name(variable.def)] = value_json(variable.kept, def.holds.value);
    }
    owner.erase("list");
    owner["variables"] = variables_json(variables, scope, content);
    owner["kept_variables"] = std::move(kept);
}

/// A file of other rules may hold the same tables in another shape, and then this throws.
void name_or_throw(Json& json, const World& world, const Content& content) {
    // Each row shows every variable of its scope, so a small file could ask for a huge dump.
    constexpr std::size_t most_values = 1U << 23U;
    std::size_t values_in_a_row = 0;
    for (const VariableDef& def : content.variable.definitions) {
        for (const Datum& datum : def.initial.value) values_in_a_row += 1 + datum.text.size() / 16;
        ++values_in_a_row;
    }
    if ((world.roster.players.size() + world.variables.size()) * values_in_a_row > most_values)
        return;

    Json& scripts = json.at("scripts");
    name_variables(scripts, world.scripts.variables, Scope::match, content);
    std::size_t row = 0;
    for (const Timer& timer : world.scripts.timers)
        scripts.at("timers").at(row++).at("name") = as_text(timer.name);
    row = 0;
    for (const Bytes& param : world.run.params)
        json.at("run").at("params").at(row++) = as_text(param);
    row = 0;
    for (const PlayerRecord& player : world.roster.players)
        name_variables(json.at("roster").at("players").at(row++), player.variables, Scope::player,
                       content);
    row = 0;
    for (const auto& [id, variables] : world.variables)
        name_variables(json.at("variables").at(row++), variables, Scope::entity, content);
}

}  // namespace

std::vector<Json> script_events_json(const ScriptNotes& notes) {
    std::vector<Json> events;
    for_each_field<ScriptNotes>([&](std::string_view kind, auto list) {
        for (const auto& note : notes.*list) {
            Json event{{"tick", note.tick}, {"event", kind}};
            event.update(note_json(note, kind));
            events.push_back(std::move(event));
        }
    });
    return events;
}

void name_script_state(Json& json, const std::vector<ColumnTable>& world, const Content& content) {
    if (!json.contains("scripts")) return;
    std::vector<ColumnTable> wanted;
    std::ranges::copy_if(world, std::back_inserter(wanted), [](const ColumnTable& table) {
        return table.name == "scripts" || table.name == "variables" || table.name == "roster" ||
               table.name == "run";
    });
    try {
        World part;
        read_columns(wanted, world_descriptor(), &part);
        name_or_throw(json, part, content);
    } catch (const InputError&) {
        return;
    } catch (const Json::exception&) {
        return;
    }
}

}  // namespace sortie
