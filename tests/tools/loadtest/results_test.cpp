#include <gmock/gmock.h>

#include "tests/support/errors.hpp"
#include "tests/support/files.hpp"
#include "tools/loadtest/load_plan.hpp"
#include "tools/loadtest/report.hpp"

namespace sortie::testing {

namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;
using ::testing::Not;

LoadResult with_round_trips(float ms, int samples, double start) {
    LoadResult result{.tally = {.bots_connected = 1}, .seconds = 1};
    for (int i = 0; i < samples; ++i) result.tally.rtt_ms.add(ms);
    result.add_interval({start, 1, result.tally});
    return result;
}

TEST(LoadResults, TheyMergeByHistogramThroughTheirJsonAndByTheTimeOfDay) {
    const TemporaryFolder folder;
    std::vector parts{with_round_trips(10, 995, 100), with_round_trips(500, 5, 100.2),
                      with_round_trips(10, 1, 103)};
    parts[1].worst_late_ratio = 0.5;
    for (LoadResult& part : parts)
        part = read_load_result(folder.write("part.json", one_line(load_result_json(part))));

    const LoadResult merged = merge_results(parts);
    EXPECT_EQ(merged.figures().rtt_ms_p99, 10);  // The mean of their own would be 173.
    EXPECT_EQ(merged.figures().bots_connected, 3);
    ASSERT_EQ(merged.timeline.size(), 2U);
    EXPECT_EQ(merged.timeline[0].tally.bots_connected, 2);
    EXPECT_EQ(judge_load(merged).status, LoadStatus::inconclusive);
    EXPECT_THAT(error_from([&] { read_load_result(folder.write("other.json", "{}")); }),
                HasSubstr("not the output of"));
}

TEST(LoadResults, ALongRunKeepsFewIntervalsAndLosesNothing) {
    LoadResult result;
    for (int second = 0; second < 5000; ++second)
        result.add_interval({static_cast<double>(second), 1, {.kills = 1}});
    EXPECT_LE(result.timeline.size(), LoadResult::most_intervals);
    std::int64_t kills = 0;
    for (const Interval& interval : result.timeline) kills += interval.tally.kills;
    EXPECT_EQ(kills, 5000);
    EXPECT_EQ(result.timeline[result.timeline.size() - 2].seconds, result.timeline[0].seconds);
}

TEST(LoadPlans, StagesRampFromTheCountBefore) {
    const LoadPlan plan{
        .bots = 10,
        .duration = 5s,
        .stages = {LoadStage::parse("110:10"), LoadStage::parse("0:0"), LoadStage::parse("0:1")}};
    for (const auto& [second, bots] : {std::pair{4, 10}, {5, 10}, {10, 60}, {14, 100}, {15, 0}})
        EXPECT_EQ(plan.bots_at(second * 1s), bots) << second;
    EXPECT_EQ(plan.most_bots(), 110);
    EXPECT_EQ(plan.whole_duration(), 16s);
    EXPECT_THAT(error_from([] { LoadStage::parse("50"); }), HasSubstr("BOTS:SECONDS"));
    EXPECT_EQ(parse_link_profile("wifi:3").size(), 3U);
    EXPECT_THAT(error_from([] { parse_link_profile("wfi"); }), HasSubstr("did you mean 'wifi'"));
}

TEST(Comparison, OnlyAFigureThatIsWorseBeyondTheToleranceFails) {
    const auto changes = compare_figures({.rtt_ms_p50 = 100,
                                          .rtt_ms_p99 = 100,
                                          .down_bytes_per_s = 100,
                                          .hit_agreement = 1,
                                          .kills = 9},
                                         {.rtt_ms_p50 = 109,
                                          .rtt_ms_p99 = 111,
                                          .down_bytes_per_s = 10,
                                          .hit_agreement = 0.5,
                                          .kills = 0});
    LoadVerdict verdict;
    judge_changes(verdict, changes, 10);
    EXPECT_THAT(verdict.failures,
                ::testing::ElementsAre(HasSubstr("rtt_ms_p99"), HasSubstr("hit_agreement")));
    EXPECT_EQ(verdict.status, LoadStatus::failed);
    EXPECT_EQ(changes.back().in_words(), "50.0% worse");
    EXPECT_EQ((FigureChange{"rtt_ms_p50", 100, 100, 0.0}.in_words()), "unchanged");
}

TEST(Capacity, TheSearchEndsWithinATenthAndSaysWhatLimitedIt) {
    const auto search = [](int holds, LoadStatus beyond) {
        return find_capacity(4, 300, [=](int bots) {
            return LoadVerdict{bots <= holds ? LoadStatus::passed : beyond};
        });
    };
    for (const int holds : {0, 3, 4, 37, 200}) {
        const Capacity capacity = search(holds, LoadStatus::failed);
        EXPECT_LE(capacity.bots, holds);
        EXPECT_GE(capacity.bots, holds * 0.9);
        EXPECT_EQ(capacity.limited_by, CapacityLimit::server);
    }
    EXPECT_EQ(search(37, LoadStatus::inconclusive).limited_by, CapacityLimit::generator);
    EXPECT_EQ(search(999, LoadStatus::failed).bots, 300);
}

TEST(Capacity, AnInterruptedTrialEndsTheSearchAndIsNoLimit) {
    const Capacity capacity = find_capacity(
        4, 300, [](int bots) { return bots < 16 ? std::optional{LoadVerdict{}} : std::nullopt; });
    EXPECT_EQ(capacity.bots, 8);
    EXPECT_EQ(capacity.limited_by, CapacityLimit::interrupted);
    EXPECT_EQ(capacity.trials.size(), 2U);
}

TEST(LoadReports, TextFromAnywhereStaysText) {
    const std::string page = report_html({with_round_trips(10, 1, 0),
                                          {LoadStatus::failed, {"<script>a"}, {"<img>"}},
                                          {{"name", "\"><script>b"}}});
    EXPECT_THAT(page, Not(HasSubstr("<script")));
    EXPECT_THAT(page, Not(HasSubstr("<img")));
    EXPECT_THAT(page, HasSubstr("&#60;script&#62;b"));
    EXPECT_THAT(page, HasSubstr("<polyline"));
}

}  // namespace

}  // namespace sortie::testing
