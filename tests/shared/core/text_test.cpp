#include "shared/core/text.hpp"

#include <gmock/gmock.h>

#include "shared/core/files.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/files.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

TEST(Text, ControlCharactersAndBadUtf8AreEscapedAndTheRestIsKept) {
    EXPECT_EQ(printable("Zoë\n\x1b[2J\xff"), "Zoë\\x0a\\x1b[2J\\xff");
    EXPECT_STREQ((InputError{"no {}", "a\nb"}.what()), "no a\\x0ab");
}

TEST(Text, AByteOrderMarkGivesTheEncoding) {
    EXPECT_EQ(decode_text(Bytes{0xEF, 0xBB, 0xBF, 'h', 'i'}), "hi");
    EXPECT_EQ(decode_text(Bytes{0xFF, 0xFE, 'h', 0, 0xEB, 0}), "hë");
    EXPECT_EQ(decode_text(Bytes{0xFE, 0xFF, 0, 'h', 0, 0xEB}), "hë");
}

TEST(Files, OneThatIsMissingAFolderOrTooLargeIsNamedWithTheCause) {
    const TemporaryFolder folder;
    EXPECT_THAT(error_from([&] { read_file(folder / "absent", 9); }),
                HasSubstr("absent: No such file"));
    EXPECT_THAT(error_from([&] { read_file(folder.path(), 9); }),
                HasSubstr(folder.path().string()));
    EXPECT_THAT(error_from([&] { read_file(folder.write("big", "0123456789"), 9); }),
                HasSubstr("limit"));
}

TEST(Files, WritingReplacesTheWholeFileAndLeavesNothingElse) {
    const TemporaryFolder folder;
    const auto file = folder.write("level", "a longer, earlier one");
    write_file(file, as_bytes("new"));
    EXPECT_EQ(as_text(read_file(file, 99)), "new");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder.path()}, {}), 1);
}

}  // namespace
}  // namespace sortie::testing
