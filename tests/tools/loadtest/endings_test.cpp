#include "tools/loadtest/endings.hpp"

#include <gtest/gtest.h>

namespace sortie::testing {
namespace {

using namespace std::chrono_literals;

TEST(Endings, AMatchCountsOnceHoweverManyBotsWereInIt) {
    EndingCounter endings;
    Tally tally;
    for (std::uint8_t seat = 0; seat < 4; ++seat) endings.add(tally, {600, Outcome::won}, seat, 1s);
    EXPECT_EQ(tally.matches_won, 1);
    EXPECT_EQ(tally.matches_lost, 0);
}

TEST(Endings, MatchesThatEndAtOneTickAreToldApartByTheirSeats) {
    EndingCounter endings;
    Tally tally;
    for (const std::uint8_t seat : {1, 0, 0, 2, 1, 3})
        endings.add(tally, {600, Outcome::lost}, seat, 1s);
    EXPECT_EQ(tally.matches_lost, 2);
}

TEST(Endings, AMuchLaterReportIsOfAnotherMatch) {
    EndingCounter endings;
    Tally tally;
    endings.add(tally, {600, Outcome::won}, 0, 1s);
    endings.add(tally, {600, Outcome::won}, 1, 2s + EndingCounter::remembered_for);
    EXPECT_EQ(tally.matches_won, 2);
}

}  // namespace
}  // namespace sortie::testing
