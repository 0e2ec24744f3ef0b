#include "tools/loadtest/report.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "shared/core/text.hpp"

namespace sortie {

namespace {

constexpr std::string_view page_head = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Sortie load test</title>
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2430; max-width: 1100px; margin: 2em auto; padding: 0 1em }
h1 { font-size: 1.5em } h2 { font-size: 1.05em; margin: 1.2em 0 .3em }
.verdict { padding: .7em 1em; border-left: 6px solid; border-radius: 4px } .verdict p { margin: .2em 0; color: #1c2430 }
.passed { background: #e6f5ea; color: #17692f } .failed { background: #fdeaea; color: #b02323 } .inconclusive { background: #fff4dc; color: #8a5a00 }
.grid { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr)); gap: 0 2.5em; align-items: start }
svg { width: 100%; font-size: 11px } svg text { fill: #566173 } svg line { stroke: #e1e5eb } polyline { fill: none; stroke-width: 2 }
h2 span { font-weight: normal; margin-left: 1em } table { border-collapse: collapse; width: 100% }
td, th { padding: .15em .5em; border-bottom: 1px solid #e1e5eb; text-align: right; overflow-wrap: anywhere } td:first-child, th:first-child { text-align: left }
</style>
<h1>Sortie load test</h1>
)";

std::string as_html(std::string_view text) {
    std::string html;
    for (const char letter : printable(text)) {
        html += std::string_view{"<>&\"'"}.find(letter) == std::string_view::npos
                    ? std::string{letter}
                    : fmt::format("&#{};", static_cast<unsigned char>(letter) + 0);
    }
    return html;
}

std::string shown(std::optional<double> value) {
    return value ? fmt::format("{:.6g}", *value) : "not measured";
}

struct Series {
    std::string_view name;
    std::function<std::optional<double>(const Interval&)> value;
};

Series series_of(std::string_view name, LoadFigures::Measured LoadFigures::* figure,
                 double scale = 1) {
    return {name, [=](const Interval& interval) {
                const std::optional<double> value = interval.tally.figures().*figure;
                return value ? std::optional{*value * scale} : std::nullopt;
            }};
}

/// A round step, of which four reach `most`.
double step_for(double most) {
    const double unit = std::pow(10, std::floor(std::log10(std::max(most, 0.004) / 4)));
    for (const double factor : {1.0, 2.0, 2.5, 5.0}) {
        if (4 * factor * unit >= most) return factor * unit;
    }
    return 10 * unit;
}

std::string chart(std::string_view title, const std::vector<Series>& all,
                  const std::vector<Interval>& timeline) {
    constexpr std::array colours{"#1f6fd0", "#d9730d"};
    constexpr double left = 44;
    constexpr double width = 440;
    constexpr double bottom = 150;
    constexpr double height = 140;
    const double first = timeline.front().start;
    const double span = std::max(timeline.back().start + timeline.back().seconds - first, 0.001);
    double most = 0;
    for (const Series& series : all) {
        for (const Interval& interval : timeline)
            most = std::max(most, series.value(interval).value_or(0));
    }
    const double step = step_for(most > 0 ? most : 1);

    std::string legend;
    std::string drawing;
    for (int mark = 0; mark <= 4; ++mark) {
        drawing += fmt::format(
            R"(<line x1="{0}" x2="{1}" y1="{2}" y2="{2}"/><text x="{3}" y="{2}" dy="4" text-anchor="end">{4:g}</text>)"
            R"(<text x="{5}" y="168" text-anchor="middle">{6:.4g} s</text>)",
            left, left + width, bottom - height * mark / 4, left - 6, step * mark,
            left + width * mark / 4, std::round(span * mark * 2.5) / 10);
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (!all[i].name.empty())
            legend += fmt::format(R"(<span style="color:{}">&#9632; {}</span>)", colours.at(i),
                                  all[i].name);
        drawing += fmt::format(R"(<polyline stroke="{}" points=")", colours.at(i));
        for (const Interval& interval : timeline) {
            if (const auto value = all[i].value(interval))
                drawing += fmt::format(
                    "{:.1f},{:.1f} ",
                    left + width * (interval.start + interval.seconds / 2 - first) / span,
                    bottom - height * *value / (4 * step));
        }
        drawing += R"("/>)";
    }
    return fmt::format(
        R"(<div><h2>{0}{1}</h2><svg viewBox="0 0 510 175" role="img" aria-label="{0}">{2}</svg></div>)",
        title, legend, drawing);
}

std::string charts(const std::vector<Interval>& timeline) {
    using F = LoadFigures;
    if (timeline.empty()) return "";
    const Series bots{"playing", [](const Interval& interval) {
                          return interval.tally.bot_seconds / std::max(interval.seconds, 0.001);
                      }};
    const Series dropped{"dropped",
                         [](const Interval& interval) { return interval.tally.bots_dropped; }};
    return chart("Bots", {bots, dropped}, timeline) +
           chart("Server tick, ms",
                 {series_of("median", &F::server_tick_ms_p50),
                  series_of("99th percentile", &F::server_tick_ms_p99)},
                 timeline) +
           chart(
               "Round trip, ms",
               {series_of("median", &F::rtt_ms_p50), series_of("99th percentile", &F::rtt_ms_p99)},
               timeline) +
           chart("Late ticks, %",
                 {series_of("server", &F::server_overrun_ratio, 100),
                  series_of("generator", &F::generator_late_ratio, 100)},
                 timeline) +
           chart("Traffic for each bot, kB/s",
                 {series_of("down", &F::down_bytes_per_s, 0.001),
                  series_of("up", &F::up_bytes_per_s, 0.001)},
                 timeline) +
           chart("Generator, % of a core", {series_of("", &F::generator_cpu_ratio, 100)}, timeline);
}

using Rows = std::vector<std::vector<std::string>>;

std::string table(std::string_view title, std::initializer_list<std::string_view> heads,
                  const Rows& rows) {
    if (rows.empty()) return "";
    std::string html = fmt::format("<h2>{}</h2><table><tr>", title);
    for (const std::string_view head : heads) html += fmt::format("<th>{}</th>", head);
    for (const std::vector<std::string>& row : rows) {
        html += "<tr>";
        for (const std::string& cell : row) html += "<td>" + as_html(cell) + "</td>";
    }
    return html + "</table>\n";
}

std::string tables(const LoadReport& report) {
    Rows figures;
    const LoadFigures measured = report.result.figures();
    for_each_field<LoadFigures>([&](std::string_view name, auto member) {
        figures.push_back({std::string{name}, shown(measured.*member)});
    });
    Rows setting;
    for (const auto& [name, value] : report.setting) setting.push_back({name, value});
    Rows changes;
    for (const FigureChange& change : report.changes)
        changes.push_back(
            {change.figure, shown(change.before), shown(change.now), change.in_words()});
    Rows trials;
    for (const auto& [bots, status, cause] : report.capacity.value_or(Capacity{}).trials)
        trials.push_back({std::to_string(bots), std::string{name_of(status)}, cause});
    return fmt::format(
        "<div>{}</div><div>{}{}{}</div>", table("Figures", {}, figures),
        table("Setting", {}, setting),
        table("Against the earlier run", {"figure", "before", "now", "change"}, changes),
        table("Search for capacity", {"bots", "verdict", "cause"}, trials));
}

}  // namespace

std::string report_html(const LoadReport& report) {
    const LoadVerdict& verdict = report.verdict;
    std::string lines;
    if (report.capacity)
        lines += fmt::format("<p>{} bots passed; limited by: {}.</p>", report.capacity->bots,
                             name_of(report.capacity->limited_by));
    for (const auto* list : {&verdict.failures, &verdict.warnings}) {
        for (const std::string& line : *list) lines += "<p>" + as_html(line) + "</p>";
    }
    return fmt::format(
        "{0}<div class=\"verdict {1}\"><b>The test {2}{1}.</b>{3}</div>\n<div "
        "class=\"grid\">{4}\n{5}</div></html>\n",
        page_head, name_of(verdict.status),
        verdict.status == LoadStatus::inconclusive ? "was " : "", lines,
        charts(report.result.timeline), tables(report));
}

}  // namespace sortie
