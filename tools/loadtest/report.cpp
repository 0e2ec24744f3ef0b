#include "tools/loadtest/report.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "tools/loadtest/charts.hpp"
#include "tools/loadtest/html.hpp"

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
svg { width: 100%; font-size: 11px } svg text { fill: #566173 } svg line { stroke: #e1e5eb } polyline { fill: none; stroke-width: 2; stroke-linecap: round }
svg .limit { stroke: #b02323; stroke-dasharray: 5 4 } .miss { fill: #b02323; color: #b02323 } .outage { fill: #fdeaea }
h2 span { font-weight: normal; margin-left: 1em } table { border-collapse: collapse; width: 100% }
td, th { padding: .15em .5em; border-bottom: 1px solid #e1e5eb; text-align: right; overflow-wrap: anywhere } td:first-child, th:first-child { text-align: left }
</style>
<h1>Sortie load test</h1>
)";

std::string shown(std::optional<double> value) {
    return value ? fmt::format("{:.6g}", *value) : "not measured";
}

/// Says when the test ran, and how many of its hits the agreement speaks for.
std::string summary_html(const LoadResult& result) {
    if (result.timeline.empty()) return "";
    std::string text =
        fmt::format("It began on {:%Y-%m-%d at %H:%M:%S} UTC.",
                    fmt::gmtime(static_cast<std::time_t>(result.timeline.front().start)));
    const LoadFigures figures = result.figures();
    if (figures.hit_agreement) {
        text += fmt::format(
            " Bots and server agree on {:.1f}% of {} hits. That leaves out {} hits on the dead, "
            "which are {:.1f}% of all.",
            100 * *figures.hit_agreement, figures.hit_samples, figures.hits_on_dead,
            100 * figures.hits_on_dead_ratio.value_or(0));
    }
    if (!result.outages.empty()) text += " The charts are shaded where the server was silent.";
    return "<p>" + text + "</p>";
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
        "{0}<div class=\"verdict {1}\"><b>The test {2}{1}.</b>{3}</div>\n{6}<div "
        "class=\"grid\">{4}\n{5}</div></html>\n",
        page_head, name_of(verdict.status),
        verdict.status == LoadStatus::inconclusive ? "was " : "", lines,
        charts_html(report.result, report.thresholds), tables(report), summary_html(report.result));
}

}  // namespace sortie
