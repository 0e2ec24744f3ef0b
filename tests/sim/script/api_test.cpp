#include <cstdlib>

#include <gmock/gmock.h>

#include "loaders/game/open_game.hpp"
#include "loaders/game/pack_folder.hpp"
#include "loaders/game/script_reference.hpp"
#include "rules.hpp"
#include "shared/core/files.hpp"
#include "sim/testing/pack_tests.hpp"
#include "tests/harness/replays.hpp"

namespace sortie::testing {

namespace {

std::vector<PackTestResult> results_of(const std::shared_ptr<const Stage>& stage, const Pack& files,
                                       const std::string& file) {
    std::vector<PackTestResult> results;
    run_pack_tests(stage, files, file, "", [&](const PackTestResult& result) {
        results.push_back(result);
        return true;
    });
    return results;
}

// The API is tested as designers use it, by the tests of a pack.
TEST(ScriptApi, EveryTestOfItsPackPasses) {
    const std::filesystem::path folder = "tests/sim/script/pack";
    Pack files;
    add_pack_files(files, folder, &is_pack_test);
    ASSERT_FALSE(files.empty());
    const auto stage = open_game({.pack = folder});
    for (const auto& [path, contents] : files) {
        const std::vector<PackTestResult> results = results_of(stage, files, path);
        EXPECT_FALSE(results.empty()) << path;
        for (const PackTestResult& result : results) EXPECT_EQ(result.failure, "") << result.name;
    }
}

TEST(PackTests, AFailureNamesItsLineAndLeavesAReplayThatVerifies) {
    const auto stage = stage_with_rules("on('timer', function() error('broken') end)");
    const std::vector<PackTestResult> results =
        results_of(stage, {{"a_test.lua", to_bytes(as_bytes(R"(
        test("passes", function() expect(1, 1.05, 0.1) end)
        test("plain", function() join("Ada") run(1) expect(vars.count, 2) end)
        test("placed", function() run(1) vars.count = 1 run(2) vars.count = 3 expect(false) end)
        test("slow", function() run_until(function() return false end, 1) end)
        test("rules", function() timer("t"):start(1) run(5) end)
        test("at once", { params = { count = 4 } }, function() expect(vars.count, "4") end))"))}},
                   "a_test.lua");
    const std::vector<std::pair<std::string, Tick>> expected{
        {"a_test.lua:3: expected 2, but got 0", 61},
        {"a_test.lua:4: expected this to be true, but it was false", 120},
        {"a_test.lua:5: this had still not happened after 1 s", 60},
        {"a_test.lua:6: the rules failed: rules.lua:1: broken", 60},
        {"a_test.lua:7: expected '4', but got 4", 0}};
    ASSERT_EQ(results.size(), expected.size() + 1);
    EXPECT_EQ(results[0].failure, "");
    for (std::size_t i = 0; i < expected.size(); ++i) {
        EXPECT_EQ(results[i + 1].failure, expected[i].first);
        const ReplayVerdict verdict = verify(std::string{as_text(results[i + 1].replay)});
        EXPECT_EQ(verdict.status, ReplayStatus::ok) << verdict.cause;
        EXPECT_EQ(verdict.ticks, expected[i].second);
    }
}

TEST(ScriptReference, ThePageListsWhatIsBound) {
    const char* file = "docs/script-api.md";
    if (std::getenv("SORTIE_UPDATE_DOCS") != nullptr)
        write_file(file, as_bytes(script_reference()));
    EXPECT_EQ(as_text(read_file(file, 1U << 20U)), script_reference())
        << "rewrite it with: SORTIE_UPDATE_DOCS=1 ./dev test -R ScriptReference";
}

TEST(ScriptReference, AnnotationsTypeEachParameterAndThePacksVariables) {
    const std::string text = script_annotations(&stage_with_rules("")->content);
    EXPECT_THAT(text,
                ::testing::HasSubstr("---@param def string\n---@param at Place\n"
                                     "---@param options? { faction?: string, yaw?: number, "
                                     "owner?: Entity|Player }\n"
                                     "---@return Entity?\nfunction spawn(def, at, options) end\n"));
    EXPECT_THAT(text, ::testing::HasSubstr("\nfunction lose() end\n"));
    EXPECT_THAT(text,
                ::testing::HasSubstr("---@class PlayerVariables\n---@field [\"own\"] integer\n"));
}

}  // namespace

}  // namespace sortie::testing
