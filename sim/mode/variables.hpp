#pragma once

#include "shared/rules/content.hpp"

namespace sortie {

struct Variable {
    DefId<VariableDef> def;
    ScriptValue value;
    ScriptValue kept;  ///< Unless it lasts the run, it goes back to this when a level is built.
};
SORTIE_FIELDS(Variable, def, value, kept);

/// The variables of the match, of one player or of one entity.
struct Variables {
    std::vector<Variable> list;  ///< This holds only those that were ever set, in the order of ids.

    const ScriptValue& get(DefId<VariableDef> id, const Content& content) const;
    /// The reference lasts until another variable is first edited.
    ScriptValue& edit(DefId<VariableDef> id, const Content& content) {
        return entry(id, content).value;
    }
    /// Gives a variable its first value, from NAME=VALUE. Throws InputError.
    void set_param(std::string_view param, const Content& content);

    /// Notes what a wipe is to go back to.
    void keep(const Content& content);
    /// Puts back what does not outlast the building of a level.
    void restore(const Content& content);

    /// Tells whether a list from outside is in order, with values that suit their declarations.
    bool is_sound(Scope scope, const Content& content) const;

private:
    Variable& entry(DefId<VariableDef> id, const Content& content);
};
SORTIE_FIELDS(Variables, list);

}  // namespace sortie
