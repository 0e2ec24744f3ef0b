#include "tools/loadtest/charts.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/loadtest/html.hpp"

namespace sortie {

namespace {

/// A value for each interval of the timeline. It is empty where nothing was measured.
using Samples = std::vector<std::optional<double>>;

struct Series {
    std::string_view name;
    Samples samples;
};

Samples samples_of(const LoadResult& result, LoadFigures::Measured LoadFigures::* figure,
                   double scale = 1) {
    Samples samples;
    for (const Interval& interval : result.timeline) {
        const std::optional<double> value = interval.tally.figures().*figure;
        samples.push_back(value ? std::optional{*value * scale} : std::nullopt);
    }
    return samples;
}

/// A limit on a count is a limit on its total, so a count is drawn as its total so far.
Samples samples_of(const LoadResult& result, std::int64_t LoadFigures::* count) {
    // This goes backwards, since the total also has what was counted before the clock started.
    Samples samples(result.timeline.size());
    std::int64_t total = result.figures().*count;
    for (std::size_t i = samples.size(); i-- > 0;) {
        samples[i] = static_cast<double>(total);
        total -= result.timeline[i].tally.figures().*count;
    }
    return samples;
}

/// Gives a round step, of which four reach `most`.
double step_for(double most) {
    const double unit = std::pow(10, std::floor(std::log10(std::max(most, 0.004) / 4)));
    for (const double factor : {1.0, 2.0, 2.5, 5.0}) {
        if (4 * factor * unit >= most) return factor * unit;
    }
    return 10 * unit;
}

class Chart {
public:
    /// The vertical axis reaches `most`, and every sample.
    Chart(const LoadResult& result, const std::vector<Series>& all, double most = 0)
        : timeline_(result.timeline),
          first_(timeline_.front().start),
          span_(std::max(timeline_.back().start + timeline_.back().seconds - first_, 0.001)) {
        for (const Series& series : all) {
            for (const std::optional<double>& sample : series.samples)
                most = std::max(most, sample.value_or(0));
        }
        step_ = step_for(most > 0 ? most : 1);
        for (const Outage& outage : result.outages) shade(outage);
        draw_axes();
        constexpr std::array colours{"#1f6fd0", "#d9730d"};
        for (std::size_t i = 0; i < all.size(); ++i) draw(all[i], colours.at(i));
    }

    /// Draws the limit, and marks the samples that miss it.
    void draw_threshold(const Threshold& threshold, const Samples& samples) {
        drawing_ +=
            fmt::format(R"(<line class="limit" x1="{0}" x2="{1}" y1="{2:.1f}" y2="{2:.1f}"/>)",
                        left, left + width, y(threshold.limit()));
        std::optional<double> first_miss;
        for (std::size_t i = 0; i < samples.size(); ++i) {
            const std::optional<double> sample = samples[i];
            if (!sample || threshold.holds(*sample)) continue;
            if (!first_miss) first_miss = timeline_[i].start;
            drawing_ += fmt::format(R"(<circle class="miss" cx="{:.1f}" cy="{:.1f}" r="3"/>)",
                                    middle_of(i), y(*sample));
        }
        if (first_miss)
            legend_ += fmt::format(R"(<span class="miss">&#9679; first missed at {} UTC</span>)",
                                   time_of_day(*first_miss));
    }

    std::string html(std::string_view title) const {
        return fmt::format(
            R"(<div><h2>{0}{1}</h2><svg viewBox="0 0 510 188" role="img" aria-label="{0}">{2}</svg></div>)",
            as_html(title), legend_, drawing_);
    }

private:
    static constexpr double left = 44;
    static constexpr double width = 440;
    static constexpr double bottom = 150;
    static constexpr double height = 140;

    double x(double time) const {
        return left + width * std::clamp((time - first_) / span_, 0.0, 1.0);
    }
    double y(double value) const {
        return bottom - height * std::clamp(value / (4 * step_), 0.0, 1.0);
    }
    double middle_of(std::size_t i) const {
        return x(timeline_[i].start + timeline_[i].seconds / 2);
    }

    void shade(const Outage& outage) {
        drawing_ += fmt::format(
            R"(<rect class="outage" x="{:.1f}" y="{}" width="{:.1f}" height="{}"><title>The server was silent</title></rect>)",
            x(outage.start), bottom - height, x(outage.start + outage.seconds) - x(outage.start),
            height);
    }

    void draw_axes() {
        for (int mark = 0; mark <= 4; ++mark) {
            const double seconds = span_ * mark / 4;
            drawing_ += fmt::format(
                R"(<line x1="{0}" x2="{1}" y1="{2}" y2="{2}"/><text x="{3}" y="{2}" dy="4" text-anchor="end">{4:g}</text>)"
                R"(<text x="{5}" y="168" text-anchor="middle">{6:g} s</text><text x="{5}" y="182" text-anchor="middle">{7}</text>)",
                left, left + width, bottom - height * mark / 4, left - 6, step_ * mark,
                left + width * mark / 4, std::round(seconds * 10) / 10,
                time_of_day(first_ + seconds));
        }
    }

    /// Merged runs are out of step by up to an interval, so only a longer pause is a gap.
    bool follows_gap(std::size_t i) const {
        if (i == 0) return false;
        const Interval& before = timeline_[i - 1];
        return timeline_[i].start - (before.start + before.seconds) >
               std::min(before.seconds, timeline_[i].seconds);
    }

    /// A line joins only neighbours in time, so it breaks wherever nothing was measured.
    void draw(const Series& series, std::string_view colour) {
        if (!series.name.empty())
            legend_ +=
                fmt::format(R"(<span style="color:{}">&#9632; {}</span>)", colour, series.name);
        std::vector<std::string> points;
        const auto end_line = [&] {
            if (points.empty()) return;
            // A line of no length shows as a dot, since its ends are round.
            if (points.size() == 1) points.resize(2, points.front());
            drawing_ += fmt::format(R"(<polyline stroke="{}" points="{}"/>)", colour,
                                    fmt::join(points, " "));
            points.clear();
        };
        for (std::size_t i = 0; i < timeline_.size(); ++i) {
            const std::optional<double> sample = series.samples[i];
            if (!sample || follows_gap(i)) end_line();
            if (sample) points.push_back(fmt::format("{:.1f},{:.1f}", middle_of(i), y(*sample)));
        }
        end_line();
    }

    std::span<const Interval> timeline_;
    double first_;
    double span_;
    double step_ = 1;
    std::string legend_;
    std::string drawing_;
};

/// Gives nothing for a figure that is unknown, or has no value in an interval.
std::string threshold_chart(const LoadResult& result, const Threshold& threshold) {
    Samples samples;
    for_each_field<LoadFigures>(
        [&]<class Field>(std::string_view name, Field LoadFigures::* figure) {
            if constexpr (!std::same_as<Field, double>) {
                if (name == threshold.key()) samples = samples_of(result, figure);
            }
        });
    if (samples.empty()) return "";
    // No figure comes near this, and a larger limit would overflow the axis.
    constexpr double highest_limit = 1e18;
    Chart chart{result, {{"", samples}}, std::min(threshold.limit(), highest_limit)};
    chart.draw_threshold(threshold, samples);
    return chart.html(threshold.text());
}

}  // namespace

std::string charts_html(const LoadResult& result, std::span<const Threshold> thresholds) {
    using F = LoadFigures;
    if (result.timeline.empty()) return "";
    std::string html;
    for (const Threshold& threshold : thresholds) html += threshold_chart(result, threshold);

    const auto add = [&](std::string_view title, const std::vector<Series>& all) {
        html += Chart{result, all}.html(title);
    };
    const auto series = [&](std::string_view name, F::Measured F::* figure, double scale) {
        return Series{name, samples_of(result, figure, scale)};
    };
    Series playing{"playing"};
    for (const Interval& interval : result.timeline)
        playing.samples.emplace_back(interval.tally.bot_seconds /
                                     std::max(interval.seconds, 0.001));
    add("Bots", {playing, {"dropped so far", samples_of(result, &F::bots_dropped)}});
    add("Longest silence, s", {series("", &F::longest_silence_s, 1)});
    add("Server tick, ms", {series("median", &F::server_tick_ms_p50, 1),
                            series("99th percentile", &F::server_tick_ms_p99, 1)});
    add("Round trip, ms",
        {series("median", &F::rtt_ms_p50, 1), series("99th percentile", &F::rtt_ms_p99, 1)});
    add("Hits, %", {series("agreed", &F::hit_agreement, 100),
                    series("on the dead", &F::hits_on_dead_ratio, 100)});
    add("Views past max_rewind, %", {series("", &F::past_rewind_ratio, 100)});
    add("Late ticks, %", {series("server", &F::server_overrun_ratio, 100),
                          series("generator", &F::generator_late_ratio, 100)});
    add("Traffic for each bot, kB/s",
        {series("down", &F::down_bytes_per_s, 0.001), series("up", &F::up_bytes_per_s, 0.001)});
    add("Generator, % of a core", {series("", &F::generator_cpu_ratio, 100)});
    return html;
}

}  // namespace sortie
