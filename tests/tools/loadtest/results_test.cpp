#include <regex>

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

TEST(LoadResults, OneFromReleaseOneOpensAndMergesWithANewOne) {
    const LoadResult old = read_load_result("tests/golden/release-1-load.json");
    EXPECT_EQ(old.figures().bots_connected, 2);
    EXPECT_EQ(old.figures().longest_silence_s, std::nullopt);
    EXPECT_EQ(judge_load(old).status, LoadStatus::passed);

    LoadResult present = with_round_trips(10, 1, old.timeline.at(0).start);
    present.tally.silence_s.add(0.25F);
    const LoadResult merged = merge_results({old, present});
    EXPECT_EQ(merged.figures().bots_connected, 3);
    EXPECT_EQ(merged.figures().longest_silence_s, 0.25);
    EXPECT_TRUE(merged.overlapped);
}

TEST(LoadVerdicts, AServerThatOneGeneratorLostFailsTheMergeAndOneThatCameBackWarns) {
    const TemporaryFolder folder;
    LoadResult lost = with_round_trips(10, 1, 3600);
    lost.add_outage({3602, 3});
    EXPECT_EQ(judge_load(lost).status, LoadStatus::passed);
    EXPECT_THAT(judge_load(lost).warnings,
                ::testing::ElementsAre(HasSubstr("silent for 3.0 s at 01:00:02 UTC")));

    lost.add_outage({3626, 9, true});
    lost = read_load_result(folder.write("lost.json", one_line(load_result_json(lost))));
    const LoadVerdict verdict =
        judge_load(merge_results({lost, lost, with_round_trips(10, 1, 3600)}));
    EXPECT_EQ(verdict.status, LoadStatus::failed);
    EXPECT_THAT(
        verdict.failures,
        ::testing::ElementsAre(HasSubstr("went silent at 01:00:26 UTC, 26.0 s into the test")));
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

/// Counts the matches of a pattern in the chart with this title.
std::ptrdiff_t count_in_chart(const std::string& page, const std::string& title,
                              const std::string& pattern) {
    const std::size_t start = page.find("<h2>" + title);
    const std::string chart = page.substr(start, page.find("</svg>", start) - start);
    const std::regex wanted{pattern};
    return std::distance(std::sregex_iterator{chart.begin(), chart.end(), wanted}, {});
}

TEST(LoadReports, ALineBreaksWhereNothingWasMeasured) {
    LoadResult frozen = with_round_trips(10, 1, 0);
    frozen.add_interval({1, 1, frozen.tally});
    EXPECT_EQ(count_in_chart(report_html({frozen}), "Round trip", "<polyline"), 2);
    frozen.add_interval({2, 1});
    frozen.add_interval({3, 1, frozen.tally});
    EXPECT_EQ(count_in_chart(report_html({frozen}), "Round trip", "<polyline"), 4);
}

TEST(LoadReports, RunsThatDidNotOverlapHaveAGapAndAWarning) {
    for (const double later : {5.0, 86'400.0}) {
        const LoadResult merged =
            merge_results({with_round_trips(10, 1, 0), with_round_trips(10, 1, later)});
        EXPECT_EQ(count_in_chart(report_html({merged}), "Round trip", "<polyline"), 4);
        EXPECT_EQ(merged.timeline.at(1).seconds, 1);
        EXPECT_THAT(judge_load(merged).warnings,
                    ::testing::ElementsAre(HasSubstr("did not all overlap")));
    }
}

TEST(LoadReports, AThresholdIsDrawnWithTheTimeOfDayOfItsFirstMiss) {
    LoadResult result;
    for (const int second : {0, 1, 2, 3}) {
        const Tally tally{
            .clients = {.hit_samples = 30, .hits_agreed = second < 2 ? 30 : 29, .hits_on_dead = 10},
            .deaths = 1};
        result.tally.add(tally);
        result.add_interval({86'400.0 + 7200 + second, 1, tally});
    }
    const std::string page =
        report_html({.result = result,
                     .thresholds = {Threshold{"hit_agreement>=0.999"}, Threshold{"deaths<4"}}});
    EXPECT_EQ(count_in_chart(page, "hit_agreement", "class=.limit"), 1);
    EXPECT_EQ(count_in_chart(page, "hit_agreement", "<circle"), 2);
    EXPECT_EQ(count_in_chart(page, "hit_agreement", "first missed at 02:00:02"), 1);
    EXPECT_EQ(count_in_chart(page, "deaths", "first missed at 02:00:03"), 1);
    EXPECT_THAT(page, HasSubstr("1970-01-02 at 02:00:00 UTC"));
    EXPECT_THAT(page, HasSubstr("40 hits on the dead, which are 25.0% of all"));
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
