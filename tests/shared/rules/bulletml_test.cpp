#include <fstream>

#include <gmock/gmock.h>

#include "shared/core/files.hpp"
#include "shared/rules/combat/patterns/bulletml/trace.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/files.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

bulletml::Trace trace_of(ByteView document, int frames) {
    return bulletml::trace(bulletml::parse_script("a.xml", document), "a.xml", frames,
                           {.target = {30, 100}, .rank = 0.5, .fixed_rand = 0.5}, {});
}

std::string with_top(const std::string& body, const std::string& beside = "") {
    return "<bulletml><action label='top'>" + body + "</action>" + beside + "</bulletml>";
}

std::string refusal_of(const std::string& document) {
    return error_from([&] { trace_of(as_bytes(document), 1000); });
}

TEST(BulletML, EveryReferenceFileGivesItsRowsOfTheTable) {
    const std::filesystem::path table = reference_file("bulletml/reference.tsv");
    SKIP_WITHOUT(table);
    std::ifstream rows{table};
    std::string file;
    std::getline(rows, file);
    int compared = 0;
    int frame = 0;
    std::size_t fired = 0;
    std::size_t alive = 0;
    std::array<double, 3> sums{};
    bool stable = false;
    while (rows >> file >> frame >> fired >> alive >> sums[0] >> sums[1] >> sums[2] >> stable) {
        SCOPED_TRACE(file + " at " + std::to_string(frame));
        const bulletml::Trace trace =
            trace_of(read_file(table.parent_path() / file, bulletml::max_file_bytes), frame);
        EXPECT_EQ(trace.fired, fired);
        EXPECT_EQ(trace.bullets.size(), alive);
        std::array<double, 3> ours{};
        for (const auto [x, y] : trace.bullets)
            ours = {ours[0] + x, ours[1] + y, ours[2] + std::hypot(x, y)};
        if (stable) {
            EXPECT_THAT(ours,
                        ::testing::Pointwise(::testing::DoubleNear(0.01 + 1e-6 * sums[2]), sums));
        }
        ++compared;
    }
    EXPECT_TRUE(rows.eof());
    EXPECT_GT(compared, 0);
}

TEST(BulletML, ParametersSequencesAndExpressionsPlaceTheBullets) {
    const std::string document = with_top(
        "<fire><direction type='absolute'>90</direction><speed>2</speed><bullet/></fire>"
        "<repeat><times>1 + $rank * 2</times><action>"
        "<fireRef label='next'><param>-(4 - 1) * -$rand * 2</param></fireRef>"
        "</action></repeat>",
        "<fire label='next'><direction type='sequence'>90</direction>"
        "<speed type='sequence'>$1</speed><bullet/></fire>");
    const bulletml::Trace trace = trace_of(as_bytes(document), 11);
    ASSERT_EQ(trace.bullets.size(), 3U);
    EXPECT_NEAR(trace.bullets[0].x, 20, 1e-9);
    EXPECT_NEAR(trace.bullets[1].y, 50, 1e-9);
    EXPECT_NEAR(trace.bullets[2].x, -80, 1e-9);
}

TEST(BulletML, OneThatRecursesOrFiresWithoutEndMeetsAStatedLimit) {
    EXPECT_THAT(refusal_of(with_top("<actionRef label='top'/>")), HasSubstr("limit of 128"));
    EXPECT_THAT(refusal_of(with_top("<repeat><times>999999999</times><action/></repeat>")),
                HasSubstr("limit of 250000 steps"));
    EXPECT_THAT(refusal_of(with_top("<actionRef label='split'/>",
                                    "<action label='split'><repeat><times>2</times><action>"
                                    "<fire><bullet><actionRef label='split'/></bullet></fire>"
                                    "</action></repeat><vanish/></action>")),
                HasSubstr("without end"));
    EXPECT_THAT(refusal_of(with_top("<repeat><times>70000</times><action><fire><bullet/></fire>"
                                    "</action></repeat>")),
                HasSubstr("a.xml: in frame 1,"));
}

TEST(BulletML, NothingThatADoctypeNamesIsRead) {
    const TemporaryFolder folder;
    const std::string file = folder.write("three.txt", "3").string();
    const std::string doctype = "<!DOCTYPE bulletml SYSTEM 'file://" + file +
                                "' [<!ENTITY three SYSTEM 'file://" + file + "'>]>";
    EXPECT_EQ(trace_of(as_bytes(doctype + with_top("<fire><bullet/></fire>")), 1).fired, 1U);
    EXPECT_THAT(refusal_of(doctype + with_top("<wait>&three;</wait>")), HasSubstr("'&three;'"));
}

TEST(BulletML, AMistakeIsNamedWithItsLine) {
    EXPECT_THAT(refusal_of(with_top("\n\n<wiat>1</wiat>")),
                HasSubstr("a.xml:3: <wiat> cannot be in <action>"));
    EXPECT_THAT(refusal_of(with_top("\n<fireRef label='gone'/>")), HasSubstr("a.xml:2: no <fire>"));
    EXPECT_THAT(refusal_of(with_top("<wait>1 +</wait>")), HasSubstr("the expression ends"));
    EXPECT_THAT(refusal_of("<html/>"), HasSubstr("must be <bulletml>"));
    EXPECT_THAT(refusal_of(""), HasSubstr("a.xml:1:"));
}

}  // namespace
}  // namespace sortie::testing
