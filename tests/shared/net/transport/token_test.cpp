#include "shared/net/transport/token.hpp"

#include <gmock/gmock.h>

#include "shared/core/text.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/files.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(Token, NoAlterationPasses) {
    const KeyPair key = KeyPair::generate();
    const std::string text = issue_token({"ada", "m1", "rifles", 2000}, key);
    const auto passes = [&](const std::string& candidate) {
        const auto token = Token::parse(candidate);
        return token && token->signed_by(key.public_key);
    };
    ASSERT_TRUE(passes(text));
    for (std::size_t i = 0; i < text.size(); ++i) {
        std::string altered = text;
        altered[i] = text[i] == 'A' ? 'B' : 'A';
        EXPECT_FALSE(passes(altered)) << i;
        EXPECT_FALSE(passes(text.substr(0, i))) << i;
    }
    EXPECT_FALSE(passes(text + "AAAA"));
}

TEST(Token, AClaimThatBreaksALimitIsNamed) {
    const KeyPair key = KeyPair::generate();
    EXPECT_EQ(error_from([&] { issue_token({.loadout = std::string(256, 'x')}, key); }),
              "the loadout has 256 bytes; use at most 255");
    EXPECT_THAT(error_from([&] { issue_token({"a\nb"}, key); }), HasSubstr("player id"));
}

TEST(KeyFile, ItGivesBackThePairOrJustThePublicKey) {
    const TemporaryFolder folder;
    const KeyPair key = KeyPair::generate();
    const std::string hex = to_hex(key.public_key);
    const auto whole = folder.write("a.key", key_file_text(key));
    const auto half = folder.write("a.pub", "public " + hex + "\r\n");

    EXPECT_EQ(read_key_pair(whole).seed.bytes, key.seed.bytes);
    EXPECT_EQ(read_public_key(whole), key.public_key);
    EXPECT_EQ(read_public_key(half), key.public_key);
    EXPECT_EQ(read_public_key(hex), key.public_key);
    EXPECT_THAT(error_from([&] { read_key_pair(half); }), HasSubstr("holds no secret key"));
    EXPECT_THAT(error_from([] { read_public_key(std::string(64, '0')); }),
                HasSubstr("not a valid public key"));
}

TEST(KeyFile, ADamagedOneIsRefusedWithoutBeingQuoted) {
    const TemporaryFolder folder;
    KeyPair key = KeyPair::generate();
    key.seed.bytes[31] ^= 1U;
    const auto file = folder.write("a.key", key_file_text(key));
    const std::string error = error_from([&] { read_key_pair(file); });
    EXPECT_THAT(error, HasSubstr("do not match"));
    EXPECT_THAT(error, Not(HasSubstr(to_hex(key.seed.bytes).substr(0, 16))));
}

}  // namespace
}  // namespace sortie::testing
