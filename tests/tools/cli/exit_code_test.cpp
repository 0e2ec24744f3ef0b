#include <filesystem>
#include <thread>

#include <gmock/gmock.h>

#include "shared/core/error.hpp"
#include "tools/cli/command_line.hpp"

namespace sortie::testing {
namespace {

[[noreturn]] void exit_after(const std::function<void()>& action) {
    const std::array arguments{"sortie", "try"};
    const Exit exit = CommandLine::run(2, arguments.data(), [&](CommandLine root) {
        root.command("try", "", "", [&] {
            action();
            return Exit::success;
        });
    });
    std::_Exit(static_cast<int>(exit));
}

void trip_over_a_fault() {
    throw std::out_of_range{"no such row"};
}

TEST(ExitCodeDeathTest, BadInputAndARefusalByTheSystemAre2) {
    EXPECT_EXIT(exit_after([] { throw InputError{"bad"}; }), ::testing::ExitedWithCode(2),
                "^sortie: bad");
    EXPECT_EXIT(exit_after([] { std::filesystem::current_path("/no/such/folder"); }),
                ::testing::ExitedWithCode(2), "No such file");
}

TEST(ExitCodeDeathTest, AFaultInSortieIs70OnAnyThread) {
    EXPECT_EXIT(exit_after(trip_over_a_fault), ::testing::ExitedWithCode(70),
                "a fault in Sortie.*no such row");
    EXPECT_EXIT(exit_after([] { std::thread{trip_over_a_fault}.join(); }),
                ::testing::ExitedWithCode(70), "a fault in Sortie.*no such row");
    EXPECT_EXIT(exit_after([] { throw std::bad_alloc{}; }), ::testing::ExitedWithCode(70),
                "out of memory");
}

}  // namespace
}  // namespace sortie::testing
