#pragma once

#include "shared/content/definitions.hpp"
#include "shared/rules/mode/level_script_defs.hpp"
#include "shared/rules/mode/script_value.hpp"

// What a pack declares for its scripts.

namespace sortie {

SORTIE_ENUM(Scope, match, player, entity);
SORTIE_ENUM(Audience, server, owner, all);
SORTIE_ENUM(Lifetime, run, checkpoint, level);

struct VariableDef {
    /// What it holds: `bool`, `integer`, `number`, `text`, `entity` or `position`.
    Name type;
    /// Makes it a list of at most this many values. At 0 it is a single value.
    Whole<0, static_cast<double>(max_value_items)> list = 0;
    /// Whose it is: the match's (`vars.NAME`), each player's (`player.vars.NAME`) or each entity's
    /// (`entity.vars.NAME`).
    Scope scope = Scope::match;
    /// Which clients are sent it: none (`server`), its `owner`, or `all`.
    Audience seen_by = Audience::server;
    /// It lasts the whole `run`; or a wipe puts it back as it was at the last `checkpoint`; or it
    /// starts afresh whenever a `level` is built.
    Lifetime lasts = Lifetime::run;
    /// Its first value. Without this, it is zero, false, empty or nil.
    Literal default_;  // NOLINT(readability-identifier-naming): C++ reserves the key's name.
    Derived<ValueType> holds;
    Derived<ScriptValue> initial;

    bool is_shown(bool to_its_owner) const {
        return seen_by == Audience::all || (seen_by == Audience::owner && to_its_owner);
    }
    std::string fault() const {
        return scope == Scope::match && seen_by == Audience::owner
                   ? "a match's variable has no owner; give it a 'scope', or another 'seen_by'"
                   : "";
    }
};
SORTIE_FIELDS(VariableDef, type, list, scope, seen_by, lasts, default_, holds, initial);

/// One field of a message, or one key of a marker.
struct TypedField {
    std::string name;
    ValueType type;
};

inline constexpr std::size_t max_typed_fields = 16;

SORTIE_ENUM(Sender, server, client);

struct MessageDef {
    /// Who sends it.
    Sender from = Sender::server;
    /// A table of up to 16 names and their types, as in `{ offer = "integer" }`. A list's type is
    /// written as `{ type = "text", list = 3 }`.
    Literal fields;
    /// The server drops those that a client sends beyond this rate.
    Real<0.01, 30> per_second = 4;
    /// An objective. A client's message is heard, and the viewer offers it, only while that is
    /// active.
    std::optional<Ref<ObjectiveDef>> during;
    /// For a client's message, a list of tables of fields, as in `[{ offer = 1 }]`. Autoplay and
    /// load-test bots send one of them, drawn at random.
    Literal bots;
    /// The time between the messages that a bot sends.
    Seconds<0.1, 3600> bot_interval = 1;
    Derived<std::vector<TypedField>> layout;  ///< The fields are in the order of their names.
    Derived<std::vector<Bytes>> bot_payloads;

    std::string fault() const {
        return during && from != Sender::client
                   ? "'during' is only for a message that is from = \"client\""
                   : "";
    }
};
SORTIE_FIELDS(MessageDef, from, fields, per_second, during, bots, bot_interval, layout,
              bot_payloads);

/// A kind of marker of the pack's own, or more keys for one of Sortie's.
struct MarkerDef {
    /// A table of up to 16 names and their types, as in `{ worth = "integer" }`. A type is `bool`,
    /// `integer`, `number` or `text`.
    Literal keys;
    Derived<std::vector<TypedField>> layout;
};
SORTIE_FIELDS(MarkerDef, keys, layout);

}  // namespace sortie
