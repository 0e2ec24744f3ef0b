#pragma once

#include <vector>

#include "shared/core/json.hpp"
#include "sim/replay/script_notes.hpp"

namespace sortie {

/// Gives each note as an event, with its "tick" and its kind as "event". Throws InputError.
std::vector<Json> script_events_json(const ScriptNotes& notes);

/// Rewrites the scripts' part of a dump, so that variables have names and types, and text is text.
/// `json` is what ColumnsJson made of `world`. What does not suit the pack stays as it is.
void name_script_state(Json& json, const std::vector<ColumnTable>& world, const Content& content);

}  // namespace sortie
