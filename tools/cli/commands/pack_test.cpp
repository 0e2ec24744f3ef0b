#include "loaders/game/open_game.hpp"
#include "loaders/game/pack_folder.hpp"
#include "shared/core/files.hpp"
#include "shared/core/text.hpp"
#include "sim/testing/pack_tests.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/commands/level_flags.hpp"
#include "tools/cli/interrupt.hpp"
#include "tools/cli/output.hpp"

namespace sortie {

namespace {

struct TestPack {
    std::string folder;
    std::string level;
    std::string filter;
    std::string replays;
    LevelFlags bake;
    bool json = false;

    /// Gives the replay's path. Names are numbered, since two may differ only in what a path drops.
    std::string keep_replay(const PackTestResult& result, std::size_t number) const {
        std::string name = result.name.substr(0, 60);
        std::ranges::replace_if(
            name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
        const std::filesystem::path home = replays.empty()
                                               ? std::filesystem::path{folder} / ".failed"
                                               : std::filesystem::path{replays};
        const std::filesystem::path path = home / fmt::format("{}-{}.replay", number, name);
        std::error_code told_by_the_write;
        std::filesystem::create_directories(home, told_by_the_write);
        write_file(path, result.replay);
        return path.string();
    }

    Json describe_failure(const PackTestResult& result, std::size_t number) const {
        Json failure{{"file", result.file},
                     {"test", result.name},
                     {"message", result.failure},
                     {"replay", nullptr}};
        if (!json)
            print_text(fmt::format("FAILED {}\n  {}\n",
                                   result.name.empty() ? printable(result.file) : result.name,
                                   result.failure));
        if (result.replay.empty()) return failure;
        try {
            const std::string path = keep_replay(result, number);
            failure["replay"] = path;
            if (!json) print_text(fmt::format("  sortie replay view {}\n", printable(path)));
        } catch (const InputError& error) {
            print_warning(fmt::format("the replay was not kept: {}", error.what()));
        }
        return failure;
    }

    Exit run() const {
        catch_interrupts();
        const std::shared_ptr<const Stage> stage =
            open_game({folder, level, "", bake.options(), print_warning});
        Pack files = decode_pack(stage->pack.bytes);
        add_pack_files(files, folder, [](std::string_view path) {
            return holds_script(path) || is_pack_test(path) ||
                   (is_lua(path) && path.starts_with("tests/"));
        });

        std::size_t passed = 0;
        Json failures = Json::array();
        const auto report = [&](const PackTestResult& result) {
            if (result.failure.empty()) {
                ++passed;
                if (!json) print_text(fmt::format("ok     {}\n", result.name));
            } else {
                failures.push_back(describe_failure(result, failures.size() + 1));
            }
            return !interrupted();
        };
        for (const auto& [path, contents] : files) {
            if (is_pack_test(path) && !interrupted())
                run_pack_tests(stage, files, path, filter, report);
        }
        if (interrupted()) print_warning("interrupted; only the tests that ended are counted");
        if (passed + failures.size() == 0)
            print_warning("no test ran; a test is a call of test() in a file named *_test.lua");
        if (json) {
            print_result({{"passed", passed}, {"failed", failures.size()}, {"failures", failures}},
                         true);
        } else {
            print_text(fmt::format("{} passed, {} failed\n", passed, failures.size()));
        }
        return failures.empty() && !interrupted() ? Exit::success : Exit::check_failed;
    }
};

}  // namespace

void add_pack_test_command(CommandLine& pack) {
    const auto test = std::make_shared<TestPack>();
    CommandLine command =
        pack.command("test", "Run the pack's *_test.lua files against the real step",
                     "sortie pack test my-game --filter horde", [test] { return test->run(); });
    command.text("DIR", test->folder, "The folder with pack.toml")
        .required()
        .text("--filter", test->filter, "Run only the tests whose names hold this text")
        .text("--level", test->level, "A level from outside the pack, for tests that name none")
        .text("--replays", test->replays,
              "Where failed tests leave their replays; by default, DIR/.failed")
        .json(test->json);
    test->bake.declare(command);
}

}  // namespace sortie
