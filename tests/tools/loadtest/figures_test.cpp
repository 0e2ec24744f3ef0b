#include "tools/loadtest/figures.hpp"

#include <gmock/gmock.h>

#include "tests/support/errors.hpp"
#include "tools/loadtest/threshold.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

std::string miss_of(std::string_view threshold) {
    return Threshold{threshold}.miss({.rtt_ms_p99 = 250.0, .kills = 3}).value_or("");
}

TEST(Threshold, OnlyTheRelationsWithAnEqualsSignHoldAtTheLimit) {
    for (const char* holds : {"kills<4", "kills<=3", "kills>=3", "kills>2", " kills >= -1e3 "}) {
        EXPECT_EQ(miss_of(holds), "") << holds;
    }
    for (const char* misses : {"kills<3", "kills<=2.5", "kills>=4", "kills>3"}) {
        EXPECT_NE(miss_of(misses), "") << misses;
    }
    EXPECT_EQ(miss_of("rtt_ms_p99<200"), "rtt_ms_p99 is 250, and must be < 200");
}

TEST(Threshold, AnUnknownOrUnmeasuredKeyMisses) {
    EXPECT_THAT(miss_of("kils>0"), HasSubstr("no figure 'kils'"));
    EXPECT_EQ(miss_of("hit_agreement>=0"), "hit_agreement was not measured");
}

TEST(Threshold, AMalformedOneIsRefused) {
    for (const char* text :
         {"", "kills", "kills=3", "<3", "kills<", "kills<3ms", "kills<<3", "kills<nan"}) {
        EXPECT_THAT(error_from([&] { return Threshold{text}; }), HasSubstr("--threshold must be"))
            << text;
    }
}

TEST(Histogram, APercentileIsTheLeastValueThatCoversItsShare) {
    Histogram histogram;
    EXPECT_EQ(histogram.percentile(50), std::nullopt);
    for (int value = 200; value >= 1; --value) histogram.add(static_cast<float>(value));
    EXPECT_EQ(histogram.percentile(50), 100.0);
    EXPECT_EQ(histogram.percentile(99), 198.0);
    EXPECT_EQ(histogram.percentile(100), 200.0);
}

TEST(Histogram, ItIsTrueToOnePartInAThousandAtAnyScale) {
    for (const float value : {0.0F, 1.2345e-6F, 0.1F, 33.333F, 9.8765e8F}) {
        Histogram histogram;
        histogram.add(value);
        EXPECT_NEAR(histogram.percentile(50).value_or(-1), value, value / 1000);
    }
}

TEST(Tally, ASkippedTickIsBothDueAndOverrun) {
    Tally tally;
    tally.add(message::Status{{1000, 1000, 4000}, 1, 5});
    EXPECT_EQ(tally.figures().server_overrun_ratio, 6.0 / 8);
    EXPECT_EQ(tally.figures().server_tick_ms_p99, 4.0);
}

}  // namespace
}  // namespace sortie::testing
