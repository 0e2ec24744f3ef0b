#include "shared/core/parse_json.hpp"

#include <gmock/gmock.h>

#include "tests/support/errors.hpp"

namespace sortie::testing {

namespace {

std::string lists_within_lists(std::size_t depth) {
    return std::string(depth, '[') + std::string(depth, ']');
}

TEST(OutsideJson, ItMayBeSixtyFourDeep) {
    EXPECT_TRUE(parse_json(lists_within_lists(64)).is_array());
    EXPECT_THAT(error_from([] { parse_json(lists_within_lists(65)); }),
                ::testing::HasSubstr("nested more than 64 deep"));
    EXPECT_TRUE(parse_json_or_null(lists_within_lists(65)).is_null());
    EXPECT_TRUE(parse_json_or_null("{").is_null());
}

TEST(OutsideJson, BracketsInTextAreNoDepth) {
    const Json texts = Json::array({"\\", "\"" + std::string(100, '[')});
    EXPECT_EQ(parse_json(one_line(texts)), texts);
}

TEST(ParseJson, AnotherFormatVersionIsNamedAsItWasWritten) {
    EXPECT_NO_THROW(require_format(parse_json(R"({"format_version": 1})"), 1));
    EXPECT_THAT(error_from([] { require_format(parse_json(R"({"format_version": "1"})"), 1); }),
                ::testing::HasSubstr(R"(is "1", and this build reads the number 1)"));
}

}  // namespace

}  // namespace sortie::testing
