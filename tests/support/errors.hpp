#pragma once

#include <string>

#include "shared/core/error.hpp"

namespace sortie::testing {

/// The message of the InputError that `action` throws.
template <class Action>
std::string error_from(const Action& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "(no error)";
}

}  // namespace sortie::testing
