#include <gmock/gmock.h>

#include "shared/core/text.hpp"
#include "shared/net/transport/token.hpp"
#include "tests/support/files.hpp"
#include "tools/cli/commands/commands.hpp"

namespace sortie::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

struct TokenCommand : ::testing::Test {
    TemporaryFolder folder;
    std::string key_file = folder / "backend.key";
    std::string output;

    Exit run(const std::vector<std::string>& arguments) {
        std::vector<const char*> argv{"sortie", "token"};
        for (const std::string& argument : arguments) argv.push_back(argument.c_str());
        ::testing::internal::CaptureStdout();
        const Exit exit = CommandLine::run(static_cast<int>(argv.size()), argv.data(),
                                           [](CommandLine root) { add_token_commands(root); });
        output = ::testing::internal::GetCapturedStdout();
        return exit;
    }
};

TEST_F(TokenCommand, AKeyIsPrivateAndNeverPrintedOrOverwritten) {
    using std::filesystem::perms;
    ASSERT_EQ(run({"key", key_file}), Exit::success);
    const KeyPair key = read_key_pair(key_file);
    EXPECT_EQ(std::filesystem::status(key_file).permissions(),
              perms::owner_read | perms::owner_write);
    EXPECT_THAT(output,
                AllOf(HasSubstr(to_hex(key.public_key)), Not(HasSubstr(to_hex(key.seed.bytes)))));

    EXPECT_EQ(run({"key", key_file, "--json"}), Exit::bad_input);
    EXPECT_THAT(output, HasSubstr("never overwritten"));
    EXPECT_EQ(read_key_pair(key_file).public_key, key.public_key);
}

TEST_F(TokenCommand, ShowTellsAnIssuedTokenFromAForeignExpiredOrBrokenOne) {
    run({"key", key_file});
    ASSERT_EQ(run({"issue", "--key", key_file, "--player", "ada", "--match", "m1"}), Exit::success);
    const std::string token = output.substr(0, output.find('\n'));
    const auto show = [&](const std::string& text) {
        return run({"show", text, "--key", key_file, "--json"});
    };

    EXPECT_EQ(show(token), Exit::success);
    EXPECT_THAT(output, AllOf(HasSubstr(R"("player":"ada","match":"m1")"), HasSubstr("valid")));
    EXPECT_EQ(show(issue_token({"eve"}, KeyPair::generate())), Exit::check_failed);
    EXPECT_THAT(output, HasSubstr("bad_signature"));
    EXPECT_EQ(show(issue_token({.expires = 1}, read_key_pair(key_file))), Exit::check_failed);
    EXPECT_THAT(output, HasSubstr("expired"));
    EXPECT_EQ(show(token.substr(0, 40)), Exit::bad_input);
}

}  // namespace
}  // namespace sortie::testing
