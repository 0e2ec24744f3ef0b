#pragma once

#include <functional>

#include "sim/script/binding.hpp"
#include "sim/stage.hpp"

namespace sortie {

struct PackTestResult {
    std::string file;
    std::string name;  ///< This is empty if the file itself did not load.
    std::string
        failure;  ///< It begins with the file and the line, and is empty if the test passed.
    /// A failed test leaves this. It begins where the test last placed or changed something.
    Bytes replay;
};

/// Runs the tests in one of `files` whose names hold `filter`, each in a match and a Lua state of
/// its own. It stops early if `report` gives false.
void run_pack_tests(const std::shared_ptr<const Stage>& stage, const Pack& files,
                    const std::string& file, std::string_view filter,
                    const std::function<bool(const PackTestResult&)>& report);

namespace script {

std::span<const Binding> test_bindings();

}  // namespace script

}  // namespace sortie
