#pragma once

#include "sim/script/runtime.hpp"

namespace sortie::script {

/// Runs the pack's rules and freezes them. Throws InputError, also if a tree or an ability names a
/// brain function that they lack.
void load_rules(Runtime& runtime);

}  // namespace sortie::script
