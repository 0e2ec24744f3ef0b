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
    list_causes(
        result.dropped, "dropped out",
        figures.bots_dropped == figures.bots_connected ? verdict.failures : verdict.warnings);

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
