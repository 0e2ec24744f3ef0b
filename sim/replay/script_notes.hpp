#pragma once

#include <vector>

#include "shared/core/columns.hpp"
#include "sim/match.hpp"

// What a view track keeps of a pack's scripts. Each note carries its own names and types, so it can
// be read without the pack.

namespace sortie {

struct NamedValue {
    Bytes name;
    DatumType type = DatumType::integer;
    bool is_list = false;
    ScriptValue value;
};
SORTIE_FIELDS(NamedValue, name, type, is_list, value);

struct MessageNote {
    Tick tick = 0;
    Bytes name;
    Sender from = Sender::server;
    std::uint8_t seat = no_seat;  ///< This client sent or got it. no_seat means every client.
    std::vector<NamedValue> fields;
};
SORTIE_FIELDS(MessageNote, tick, name, from, seat, fields);

struct TextNote {
    Tick tick = 0;
    Bytes text;
};
SORTIE_FIELDS(TextNote, tick, text);

struct ErrorNote {
    Tick tick = 0;
    Bytes handler;
    Bytes message;
};
SORTIE_FIELDS(ErrorNote, tick, handler, message);

struct ObjectiveNote {
    Tick tick = 0;
    Bytes name;
    bool shown = true;
    ObjectiveState state = ObjectiveState::active;
    ObjectiveTask task = ObjectiveTask::none;
    float done = 0;
    float total = 0;
    Tick deadline = 0;
};
SORTIE_FIELDS(ObjectiveNote, tick, name, shown, state, task, done, total, deadline);

struct VariableNote {
    Tick tick = 0;
    std::uint8_t seat = no_seat;  ///< A match's variable has no seat and no player.
    Bytes player;
    NamedValue variable;
};
SORTIE_FIELDS(VariableNote, tick, seat, player, variable);

/// From this tick to the end of its chunk, so many notes were over the limit.
struct OverflowNote {
    Tick tick = 0;
    std::int64_t notes = 0;
};
SORTIE_FIELDS(OverflowNote, tick, notes);

struct ScriptNotes {
    static constexpr std::string_view table_prefix = "notes.";

    std::vector<MessageNote> messages;
    std::vector<TextNote> timers;
    std::vector<TextNote> prints;
    std::vector<ErrorNote> script_errors;
    std::vector<ObjectiveNote> objectives;
    std::vector<VariableNote> variables;
    std::vector<OverflowNote> left_out;

    /// Gives a table for each list, with the prefix before its name.
    std::vector<ColumnTable> columns() const;
    /// Reads those of a view track's tables that have the prefix. Throws InputError.
    static ScriptNotes from(const std::vector<ColumnTable>& view);
};
SORTIE_FIELDS(ScriptNotes, messages, timers, prints, script_errors, objectives, variables,
              left_out);

/// Takes notes from a match's world and events, and never from its Lua state.
class ScriptWatcher {
public:
    /// The notes between two takes hold about this much, so that scripts cannot overfill a chunk.
    static constexpr std::size_t most_bytes = 1U << 20U;

    /// Changes are counted from the match as it is now.
    explicit ScriptWatcher(const Match& match);

    /// Call it after each step. Variables and progress are compared only if `is_frame`.
    void note(const Match& match, bool is_frame);
    ScriptNotes take();

private:
    struct KnownPlayer {
        RecordKey key = 0;
        Variables variables;
    };

    bool has_room(std::size_t bytes);
    void note_message(const GameMessage& message, const Content& content);
    void note_objectives(const std::vector<ObjectiveView>& objectives, const Content& content);
    void note_variables(const Variables& variables, Variables& known, const PlayerRecord* player,
                        const Content& content);

    ScriptNotes notes_;
    std::size_t bytes_ = 0;
    Tick now_ = 0;
    std::vector<ObjectiveView> objectives_;
    Variables variables_;
    std::vector<KnownPlayer> players_;  // These are in the order of the roster.
};

}  // namespace sortie
