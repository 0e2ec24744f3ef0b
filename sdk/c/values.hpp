#pragma once

#include <set>

#include "sdk/c/calls.hpp"
#include "shared/rules/mode/script_defs.hpp"

// A pack's declared values, to and from the C API's terms.
namespace sortie::c_api {

/// Holds the text that was given out since it was last cleared.
class Texts {
public:
    const char* keep(std::string_view text) {
        const auto [kept, added] = texts_.emplace(text);
        if (added) bytes_ += text.size();
        return kept->c_str();
    }
    std::size_t bytes() const { return bytes_; }

private:
    std::set<std::string, std::less<>> texts_;
    std::size_t bytes_ = 0;
};

void append_values(std::vector<sortie_value>& to, std::string_view name, ValueType type,
                   const ScriptValue& value, Texts& texts);

/// Gives a value for each field of the layout. Throws InputError.
std::vector<ScriptValue> fields_of(std::span<const sortie_value> given,
                                   std::span<const TypedField> layout);

}  // namespace sortie::c_api
