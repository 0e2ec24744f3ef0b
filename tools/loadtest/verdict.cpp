#include "tools/loadtest/verdict.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace sortie {

namespace {

/// 1 for a figure that is worse when it is higher, -1 when it is lower, and 0 if neither.
int worse_direction(std::string_view figure) {
    constexpr std::array<std::string_view, 11> better_lower{
        "bots_dropped",        "rtt_ms_p50",
        "rtt_ms_p99",          "down_bytes_per_s",
        "up_bytes_per_s",      "corrections_per_min",
        "projectile_ghosts",   "projectile_error_m_p99",
        "server_tick_ms_p50",  "server_tick_ms_p99",
        "server_overrun_ratio"};
    if (figure == "hit_agreement") return -1;
    return std::ranges::count(better_lower, figure) > 0 ? 1 : 0;
}

void list_causes(const std::map<std::string, int>& causes, std::string_view what,
                 std::vector<std::string>& lines) {
    for (const auto& [cause, count] : causes)
        lines.push_back(fmt::format("{} bot{} {}: {}", count, count == 1 ? "" : "s", what, cause));
}

std::string describe_outage(const Outage& outage, const LoadResult& result) {
    const double began = result.timeline.empty() ? outage.start : result.timeline.front().start;
    const std::string when =
        fmt::format("at {} UTC, {:.1f} s into the test", time_of_day(outage.start),
                    std::max(outage.start - began, 0.0));
    if (!outage.to_the_end)
        return fmt::format("the server went silent for {:.1f} s {}", outage.seconds, when);
    if (outage.seconds < LoadResult::least_outage_seconds)
        return "the last bot that was playing dropped out " + when;
    return fmt::format("the server went silent {}, and did not answer again", when);
}

/// Adds a warning for each reason why the figures may not mean what they seem to.
void explain_figures(const LoadResult& result, std::vector<std::string>& warnings) {
    constexpr double noticeable_share = 0.01;
    const LoadFigures figures = result.figures();
    if (const double share = figures.past_rewind_ratio.value_or(0); share > noticeable_share) {
        warnings.push_back(
            fmt::format("for {:.0f}% of the time, bots saw further into the past than the server "
                        "rewinds, which lowers hit_agreement: "
                        "their view lagged by {:.0f} ms at the 99th percentile (the round trip, "
                        "plus interpolation, and inputs that queue after a stall), and the pack's "
                        "max_rewind is {:.0f} ms",
                        100 * share, figures.view_lag_ms_p99.value_or(0),
                        result.tally.max_rewind_ms.percentile(0).value_or(0)));
    }
    if (!result.overlapped)
        warnings.emplace_back(
            "the merged runs did not all overlap in time, so the server never had all of their "
            "bots at once");
}

}  // namespace

std::string FigureChange::in_words() const {
    if (!worse_percent) return "";
    if (*worse_percent == 0) return "unchanged";
    return fmt::format("{:.1f}% {}", std::abs(*worse_percent),
                       *worse_percent > 0 ? "worse" : "better");
}

std::vector<FigureChange> compare_figures(const LoadFigures& before, const LoadFigures& now) {
    std::vector<FigureChange> changes;
    for_each_field<LoadFigures>([&](std::string_view name, auto member) {
        const std::optional<double> earlier = before.*member;
        const std::optional<double> later = now.*member;
        const int sign = worse_direction(name);
        if (sign == 0 || !earlier || !later) return;
        changes.push_back({std::string{name}, *earlier, *later});
        if (*earlier != 0)
            changes.back().worse_percent = sign * 100 * (*later - *earlier) / *earlier;
    });
    return changes;
}

LoadVerdict judge_load(const LoadResult& result, std::span<const Threshold> thresholds) {
    LoadVerdict verdict;
    const LoadFigures figures = result.figures();
    list_causes(result.not_connected, "could not connect", verdict.failures);
    const bool lost = figures.bots_dropped == figures.bots_connected ||
                      std::ranges::any_of(result.outages, &Outage::to_the_end);
    list_causes(result.dropped, "dropped out", lost ? verdict.failures : verdict.warnings);
    for (const Outage& outage : result.outages)
        (outage.to_the_end ? verdict.failures : verdict.warnings)
            .push_back(describe_outage(outage, result));
    explain_figures(result, verdict.warnings);

    const bool well_asked = std::ranges::none_of(
        thresholds, [](const Threshold& limit) { return limit.unknown_key().has_value(); });
    const bool inconclusive = verdict.failures.empty() && well_asked &&
                              (result.interrupted || result.generator_fell_behind());
    if (inconclusive)
        verdict.failures.emplace_back(
            result.interrupted
                ? "it was interrupted before its time"
                : "the generator could not keep up; give it fewer bots, or a core of its own");
    for (const Threshold& limit : thresholds) {
        if (const std::optional<std::string> miss = limit.miss(figures))
            verdict.failures.push_back(*miss);
    }
    if (!verdict.failures.empty())
        verdict.status = inconclusive ? LoadStatus::inconclusive : LoadStatus::failed;
    return verdict;
}

void judge_changes(LoadVerdict& verdict, std::span<const FigureChange> changes, double percent) {
    for (const FigureChange& change : changes) {
        const bool from_nothing =
            !change.worse_percent && change.now * worse_direction(change.figure) > 0;
        if (!from_nothing && change.worse_percent.value_or(0) <= percent) continue;
        verdict.failures.push_back(
            fmt::format("{} went from {:.6g} to {:.6g}, which is over {}% worse", change.figure,
                        change.before, change.now, percent));
        if (verdict.status == LoadStatus::passed) verdict.status = LoadStatus::failed;
    }
}

Capacity find_capacity(int first, int most,
                       const std::function<std::optional<LoadVerdict>(int bots)>& trial) {
    Capacity capacity;
    std::optional<int> too_many;
    for (int bots = std::min(first, most); bots > capacity.bots;) {
        const std::optional<LoadVerdict> verdict = trial(bots);
        if (!verdict) {
            capacity.limited_by = CapacityLimit::interrupted;
            break;
        }
        capacity.trials.push_back(
            {bots, verdict->status, verdict->failures.empty() ? "" : verdict->failures.front()});
        if (verdict->status == LoadStatus::passed) {
            capacity.bots = bots;
        } else {
            too_many = bots;
            capacity.limited_by = verdict->status == LoadStatus::failed ? CapacityLimit::server
                                                                        : CapacityLimit::generator;
        }
        if (too_many && *too_many - capacity.bots <= capacity.bots / 10) break;
        bots = too_many ? (capacity.bots + *too_many) / 2 : std::min(2 * bots, most);
    }
    return capacity;
}

}  // namespace sortie
