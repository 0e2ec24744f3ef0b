#include "tools/loadtest/load_result.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/chrono.h>

#include "shared/core/error.hpp"
#include "shared/core/files.hpp"
#include "shared/core/parse_json.hpp"
#include "shared/core/text.hpp"

namespace sortie {

namespace {

constexpr int raw_format_version = 1;
constexpr std::size_t most_result_bytes = 64U << 20U;

Json tally_json(const Tally& tally) {
    Json json;
    for_each_field<Tally>([&]<class Field>(std::string_view name, Field Tally::* member) {
        if constexpr (std::same_as<Field, Histogram>) {
            json[std::string{name}] = (tally.*member).buckets();
        } else {
            json[std::string{name}] = to_json_value(tally.*member);
        }
    });
    return json;
}

/// Small enough that thousands can be added.
template <class Number>
Number amount_in(const Json& value) {
    if (!value.is_number() || value < 0 || value > 1e13)
        throw InputError{"it has a count that is out of range"};
    return value.get<Number>();
}

/// A field that it lacks, being from an earlier release, stays zero.
template <class T>
void read_counts(const Json& json, T& value) {
    if constexpr (std::same_as<T, Histogram>) {
        for (const Json& entry : json) {
            if (entry.at(0) >= Histogram::bucket_limit)
                throw InputError{"it has a bucket that is out of range"};
            value.add_bucket(amount_in<std::uint32_t>(entry.at(0)),
                             amount_in<std::uint32_t>(entry.at(1)));
        }
    } else if constexpr (Record<T>) {
        for_each_field<T>([&](std::string_view name, auto member) {
            if (json.contains(name)) read_counts(json[std::string{name}], value.*member);
        });
    } else {
        value = amount_in<T>(json);
    }
}

LoadResult result_from(const Json& json) {
    if (json.contains("error"))
        throw InputError{"that run failed: {}", printable(json["error"].get<std::string>())};
    if (!json.contains("raw")) throw InputError{"it has no 'raw'"};
    const Json& raw = json["raw"];
    require_format(raw, raw_format_version);
    LoadResult result{.seconds = amount_in<double>(json.at("seconds")),
                      .generators = amount_in<std::uint16_t>(json.at("generators")),
                      .worst_late_ratio = amount_in<double>(raw.at("worst_late_ratio")),
                      .interrupted = raw.at("interrupted"),
                      .overlapped = raw.value("overlapped", true)};
    if (raw.at("timeline").size() > LoadResult::most_intervals)
        throw InputError{"its timeline has over {} intervals", LoadResult::most_intervals};
    for (const Json& entry : raw.value("outages", Json::array()))
        result.add_outage({amount_in<double>(entry.at("start")),
                           amount_in<double>(entry.at("seconds")),
                           entry.at("to_the_end").get<bool>()});
    read_counts(raw.at("tally"), result.tally);
    for (const Json& entry : raw.at("timeline")) {
        Interval interval{amount_in<double>(entry.at("start")),
                          amount_in<double>(entry.at("seconds"))};
        read_counts(entry.at("tally"), interval.tally);
        result.timeline.push_back(std::move(interval));
    }
    for (const auto& [key, causes] :
         {std::pair{"not_connected", &result.not_connected}, {"dropped", &result.dropped}}) {
        for (const auto& [cause, count] : raw.at(key).items())
            (*causes)[printable(cause)] = amount_in<std::uint16_t>(count);
    }
    return result;
}

/// Adds up the intervals that begin at about the same time of day. Where no run has any, the
/// timeline has a gap.
std::vector<Interval> merge_timelines(const std::vector<LoadResult>& results) {
    double first = 1e18;
    double last = 0;
    double width = 0.001;
    for (const LoadResult& result : results) {
        for (const Interval& interval : result.timeline) {
            first = std::min(first, interval.start);
            last = std::max(last, interval.start);
            width = std::max(width, interval.seconds);
        }
    }
    width = std::max(width, (last - first) / (LoadResult::most_intervals - 1));

    std::map<double, Interval> by_slot;
    for (const LoadResult& result : results) {
        // A slot is as long as the most that one run played in it, so that rates are not diluted.
        std::map<double, double> played;
        for (const Interval& interval : result.timeline) {
            const double slot = std::round((interval.start - first) / width);
            Interval& sum = by_slot.try_emplace(slot, Interval{interval.start}).first->second;
            played[slot] += interval.seconds;
            sum.start = std::min(sum.start, interval.start);
            sum.seconds = std::max(sum.seconds, played[slot]);
            sum.tally.add(interval.tally);
        }
    }
    std::vector<Interval> timeline;
    timeline.reserve(by_slot.size());
    for (auto& [slot, interval] : by_slot) timeline.push_back(std::move(interval));
    return timeline;
}

}  // namespace

std::string time_of_day(double seconds_since_1970) {
    return fmt::format("{:%H:%M:%S}", fmt::gmtime(static_cast<std::time_t>(seconds_since_1970)));
}

LoadFigures LoadResult::figures() const {
    LoadFigures figures = tally.figures();
    figures.seconds = seconds;
    return figures;
}

void LoadResult::add_interval(Interval interval) {
    for_each_field<Tally>([&]<class Field>(std::string_view /*name*/, Field Tally::* member) {
        if constexpr (std::same_as<Field, Histogram>)
            interval.tally.*member = (interval.tally.*member).coarse();
    });
    // The last one grows until it is as long as the first. A scrap at the end would only be noise.
    constexpr double scrap_seconds = 0.5;
    if (!timeline.empty() &&
        (interval.seconds < scrap_seconds ||
         timeline.back().seconds + interval.seconds / 2 < timeline.front().seconds)) {
        timeline.back().seconds += interval.seconds;
        timeline.back().tally.add(interval.tally);
        return;
    }
    if (timeline.size() == most_intervals) {
        for (std::size_t i = 0; i < most_intervals / 2; ++i) {
            Interval joined = timeline[2 * i];
            joined.seconds += timeline[2 * i + 1].seconds;
            joined.tally.add(timeline[2 * i + 1].tally);
            timeline[i] = std::move(joined);
        }
        timeline.resize(most_intervals / 2);
    }
    timeline.push_back(std::move(interval));
}

void LoadResult::add_outage(const Outage& outage) {
    const double end = outage.start + outage.seconds;
    for (Outage& known : outages) {
        const double known_end = known.start + known.seconds;
        if (outage.start > known_end || known.start > end) continue;
        known.start = std::min(known.start, outage.start);
        known.seconds = std::max(known_end, end) - known.start;
        known.to_the_end |= outage.to_the_end;
        return;
    }
    if (outages.size() < most_outages) {
        outages.push_back(outage);
    } else if (outage.to_the_end) {
        outages.back() = outage;
    }
}

LoadResult merge_results(const std::vector<LoadResult>& results) {
    LoadResult merged{.generators = 0, .timeline = merge_timelines(results)};
    double last_start = 0;
    double first_end = std::numeric_limits<double>::max();
    for (const LoadResult& result : results) {
        merged.tally.add(result.tally);
        merged.seconds = std::max(merged.seconds, result.seconds);
        merged.generators += result.generators;
        merged.interrupted |= result.interrupted;
        merged.worst_late_ratio = std::max(merged.worst_late_ratio, result.worst_late_ratio);
        for (const auto& [cause, count] : result.not_connected)
            merged.not_connected[cause] += count;
        for (const auto& [cause, count] : result.dropped) merged.dropped[cause] += count;
        for (const Outage& outage : result.outages) merged.add_outage(outage);
        merged.overlapped &= result.overlapped;
        if (result.timeline.empty()) continue;
        last_start = std::max(last_start, result.timeline.front().start);
        first_end =
            std::min(first_end, result.timeline.back().start + result.timeline.back().seconds);
    }
    merged.overlapped &= last_start < first_end;
    return merged;
}

Json load_result_json(const LoadResult& result) {
    Json timeline = Json::array();
    for (const auto& [start, seconds, tally] : result.timeline)
        timeline.push_back({{"start", start}, {"seconds", seconds}, {"tally", tally_json(tally)}});
    Json json = to_json_value(result.figures());
    json["generators"] = result.generators;
    json["raw"] = {{"format_version", raw_format_version},
                   {"worst_late_ratio", result.worst_late_ratio},
                   {"interrupted", result.interrupted},
                   {"overlapped", result.overlapped},
                   {"outages", to_json_value(result.outages)},
                   {"not_connected", result.not_connected},
                   {"dropped", result.dropped},
                   {"tally", tally_json(result.tally)},
                   {"timeline", timeline}};
    return json;
}

LoadResult read_load_result(const std::filesystem::path& file) {
    const std::string text = decode_text(read_file(file, most_result_bytes));
    try {
        return result_from(parse_json(text));
    } catch (const std::exception& error) {
        throw InputError{"{} is not the output of 'sortie loadtest --json': {}", file.string(),
                         error.what()};
    }
}

}  // namespace sortie
