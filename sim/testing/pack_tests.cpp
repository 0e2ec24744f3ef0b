#include "sim/testing/pack_tests.hpp"

#include "shared/core/text.hpp"
#include "sim/script/call.hpp"
#include "sim/testing/test_run.hpp"

namespace sortie {

namespace {

/// A test file, loaded afresh so that no test can affect another.
class TestFile {
public:
    /// Throws InputError.
    TestFile(const std::shared_ptr<const Stage>& stage, const Pack& files, const std::string& file,
             bool records)
        : runtime_(stage->content, files, groups()), run_(runtime_, stage, records) {
        runtime_.test = &run_;
        runtime_.load(std::array{Name{file}});
        runtime_.sandbox.loading = false;
    }

    std::span<const script::Handler> tests() const { return runtime_.handlers; }

    /// Gives the failure, or nothing if it passed.
    std::string run(std::size_t index) {
        const script::Handler& test = runtime_.handlers.at(index);
        std::string message;
        try {
            const auto failure = runtime_.sandbox.protect(script::loading_budget, [&] {
                script::Call call{runtime_};
                lua_rawgeti(call.lua, LUA_REGISTRYINDEX, run_.setups.at(index));
                script::begin_test(call, 1);
                lua_rawgeti(call.lua, LUA_REGISTRYINDEX, test.function);
                lua_call(call.lua, 0, 0);
            });
            if (!failure) return {};
            message = runtime_.explain(failure->message);
        } catch (const InputError& error) {
            message = error.what();
        }
        return script::is_located(message) ? message
                                           : printable(fmt::format("{}:{}: {}", test.location.file,
                                                                   test.location.line, message));
    }

    Bytes replay() { return run_.finish(); }

private:
    static std::vector<script::BindingGroup> groups() {
        std::vector all(script::binding_groups.begin(), script::binding_groups.end());
        all.front() = {"Tests", &script::test_bindings};
        return all;
    }

    script::Runtime runtime_;
    script::TestRun run_;
};

}  // namespace

void run_pack_tests(const std::shared_ptr<const Stage>& stage, const Pack& files,
                    const std::string& file, std::string_view filter,
                    const std::function<bool(const PackTestResult&)>& report) {
    std::vector<std::string> names;
    try {
        const TestFile listing{stage, files, file, false};
        for (const script::Handler& test : listing.tests()) names.push_back(printable(test.filter));
    } catch (const InputError& error) {
        report({file, "", error.what()});
        return;
    }
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (names[index].find(filter) == std::string::npos) continue;
        PackTestResult result{file, names[index], TestFile{stage, files, file, false}.run(index)};
        if (!result.failure.empty()) {
            // It fails the same way again, so tests that pass need not pay for recording.
            TestFile again{stage, files, file, true};
            again.run(index);
            result.replay = again.replay();
        }
        if (!report(result)) return;
    }
}

}  // namespace sortie
