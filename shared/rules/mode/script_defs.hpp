#pragma once

#include "shared/content/definitions.hpp"
#include "shared/rules/mode/script_value.hpp"

// What a pack declares for its scripts. docs/scripts.md explains each key.

namespace sortie {

SORTIE_ENUM(Scope, match, player, entity);
SORTIE_ENUM(Audience, server, owner, all);
SORTIE_ENUM(Lifetime, run, checkpoint, level);

struct VariableDef {
    Name type;
    Whole<0, static_cast<double>(max_value_items)> list = 0;
    Scope scope = Scope::match;
    Audience seen_by = Audience::server;
    Lifetime lasts = Lifetime::run;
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
    Sender from = Sender::server;
    Literal fields;
    Real<0.01, 30> per_second = 4;  ///< A client's beyond this rate are dropped.
    Literal bots;                   ///< A bot sends one of this list of fields, drawn at random.
    Seconds<0.1, 3600> bot_interval = 1;
    Derived<std::vector<TypedField>>
        layout;  ///< These are the fields, in the order of their names.
    Derived<std::vector<Bytes>> bot_payloads;
};
SORTIE_FIELDS(MessageDef, from, fields, per_second, bots, bot_interval, layout, bot_payloads);

/// A kind of marker of the pack's own, or more keys for one of Sortie's.
struct MarkerDef {
    Literal keys;
    Derived<std::vector<TypedField>> layout;
};
SORTIE_FIELDS(MarkerDef, keys, layout);

}  // namespace sortie
