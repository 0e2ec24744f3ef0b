#include "sim/replay/script_notes.hpp"

#include <algorithm>

namespace sortie {
namespace {

/// A note or a datum is counted as this large, before its text.
constexpr std::size_t bytes_of_a_row = 32;

Bytes note_text(std::string_view text) {
    return to_bytes(as_bytes(text));
}

NamedValue named_value(std::string_view name, ValueType type, ScriptValue value) {
    return {note_text(name), type.type, type.list > 0, std::move(value)};
}

std::size_t noted_size(std::string_view name, const ScriptValue& value) {
    std::size_t bytes = name.size();
    for (const Datum& datum : value) bytes += bytes_of_a_row + datum.text.size();
    return bytes;
}

bool has_same_state(const ObjectiveView& left, const ObjectiveView& right) {
    return left.def == right.def && left.state == right.state;
}

bool has_same_progress(const ObjectiveView& left, const ObjectiveView& right) {
    return has_same_state(left, right) && left.task == right.task && left.done == right.done &&
           left.total == right.total && left.deadline == right.deadline;
}

}  // namespace

std::vector<ColumnTable> ScriptNotes::columns() const {
    std::vector<ColumnTable> tables = to_columns(*this);
    for (ColumnTable& table : tables) table.name.insert(0, table_prefix);
    return tables;
}

ScriptNotes ScriptNotes::from(const std::vector<ColumnTable>& view) {
    std::vector<ColumnTable> tables;
    for (const ColumnTable& table : view) {
        if (table.name.starts_with(table_prefix))
            tables.push_back({table.name.substr(table_prefix.size()), table.columns});
    }
    return from_columns<ScriptNotes>(tables);
}

ScriptWatcher::ScriptWatcher(const Match& match)
    : objectives_(match.world().scripts.objectives), variables_(match.world().scripts.variables) {
    const Roster& roster = match.world().roster;
    for (const PlayerRecord& player : roster.players)
        players_.push_back({roster.key_of(players_.size()), player.variables});
}

bool ScriptWatcher::has_room(std::size_t bytes) {
    bytes_ += bytes_of_a_row + bytes;
    if (bytes_ <= most_bytes) return true;
    if (notes_.left_out.empty()) notes_.left_out.push_back({now_});
    ++notes_.left_out.back().notes;
    return false;
}

void ScriptWatcher::note_message(const GameMessage& message, const Content& content) {
    const MessageDef& def = content.message[message.def];
    std::optional<std::vector<ScriptValue>> values = decode_payload(def, message.payload);
    if (!values) return;
    MessageNote note{now_, note_text(content.message.name(message.def)), def.from, message.seat};
    std::size_t bytes = note.name.size();
    for (ScriptValue& value : *values) {
        const TypedField& field = def.layout.value[note.fields.size()];
        bytes += noted_size(field.name, value);
        note.fields.push_back(named_value(field.name, field.type, std::move(value)));
    }
    if (has_room(bytes)) notes_.messages.push_back(std::move(note));
}

void ScriptWatcher::note_objectives(const std::vector<ObjectiveView>& objectives,
                                    const Content& content) {
    const auto add = [&](const ObjectiveView& objective, bool shown) {
        const std::string& name = content.objective.name(objective.def);
        if (has_room(name.size()))
            notes_.objectives.push_back({now_, note_text(name), shown, objective.state,
                                         objective.task, objective.done, objective.total,
                                         objective.deadline});
    };
    for (const ObjectiveView& known : objectives_) {
        if (std::ranges::count(objectives, known.def, &ObjectiveView::def) == 0) add(known, false);
    }
    for (const ObjectiveView& objective : objectives) {
        const auto known = std::ranges::find(objectives_, objective.def, &ObjectiveView::def);
        if (known == objectives_.end() || !has_same_progress(*known, objective))
            add(objective, true);
    }
    objectives_ = objectives;
}

void ScriptWatcher::note_variables(const Variables& variables, Variables& known,
                                   const PlayerRecord* player, const Content& content) {
    for (const auto& [id, value, kept] : variables.list) {
        if (value == known.get(id, content)) continue;
        known.edit(id, content) = value;
        const std::string& name = content.variable.name(id);
        const std::string owner = player ? player->shown_name() : "";
        if (has_room(owner.size() + noted_size(name, value)))
            notes_.variables.push_back(
                {now_, player ? player->seat : no_seat, note_text(owner),
                 named_value(name, content.variable[id].holds.value, value)});
    }
}

void ScriptWatcher::note(const Match& match, bool is_frame) {
    const World& world = match.world();
    const Events& events = match.events();
    const Content& content = match.content();
    now_ = world.now;
    for (const GameMessage& message : events.client_message) note_message(message, content);
    for (const GameMessage& message : events.server_message) note_message(message, content);
    for (const std::string& name : events.timer) {
        if (has_room(name.size())) notes_.timers.push_back({now_, note_text(name)});
    }
    for (const std::string& line : events.script_print) {
        if (has_room(line.size())) notes_.prints.push_back({now_, note_text(line)});
    }
    for (const auto& [handler, message, traceback] : events.script_error) {
        if (has_room(handler.size() + message.size()))
            notes_.script_errors.push_back({now_, note_text(handler), note_text(message)});
    }
    if (is_frame || !std::ranges::equal(world.scripts.objectives, objectives_, has_same_state))
        note_objectives(world.scripts.objectives, content);
    if (!is_frame) return;

    note_variables(world.scripts.variables, variables_, nullptr, content);
    const Roster& roster = world.roster;
    players_.resize(roster.players.size());
    for (std::size_t i = 0; i < players_.size(); ++i) {
        if (players_[i].key != roster.key_of(i)) players_[i] = {roster.key_of(i)};
        note_variables(roster.players[i].variables, players_[i].variables, &roster.players[i],
                       content);
    }
}

ScriptNotes ScriptWatcher::take() {
    bytes_ = 0;
    return std::exchange(notes_, {});
}

}  // namespace sortie
