#include "sim/script/script_check.hpp"

#include <charconv>

#include "shared/core/text.hpp"
#include "shared/rules/names.hpp"
#include "sim/script/load_rules.hpp"

namespace sortie {

namespace {

using script::Mention;

/// Throws InputError if the pack has nothing of that name for the function.
void check_definition(const Mention& mention, const Content& content) {
    const auto& [global, name, location] = mention;
    if (global == "vars") {
        const Scope scope = content.variable[content.variable.require(name, "variable")].scope;
        if (scope != Scope::match)
            throw InputError{"'{0}' has the scope '{1}'; write {1}.vars.{0}", name, name_of(scope)};
    }
    if (global == "objective") content.objective.require(name, "objective");
    if (global == "send") content.message.require(name, "message");
    if (global == "blast") content.blast.require(name, "blast");
    if (global == "area") content.area.require(name, "area");
    if (global == "narrate") content.narration.require(name, "narration");
    if (global == "next_level") content.level.require(name, "level");
    if (global == "spawn") index_of_name("definition", name, script::entity_definitions(content));
}

/// Gives the kind of marker that a function takes the name of. An empty one is any kind.
std::optional<std::string_view> marker_kind_for(std::string_view global) {
    if (global == "zone" || global == "enter" || global == "exit") return "trigger";
    if (global == "encounter" || global == "wave" || global == "cleared") return "encounter";
    if (global == "open_door" || global == "close_door") return "door";
    return global == "marker" ? std::optional<std::string_view>{""} : std::nullopt;
}

/// This is only a warning, since the pack may be played on a level from outside it.
std::optional<std::string> doubt_marker(const Mention& mention, const MarkerNames& markers) {
    const std::optional<std::string_view> wanted = marker_kind_for(mention.global);
    if (!wanted || markers.empty()) return std::nullopt;
    std::vector<std::string_view> names;
    for (const auto& [kind, named] : markers) {
        if (wanted->empty() || kind == *wanted)
            names.insert(names.end(), named.begin(), named.end());
    }
    std::erase(names, "");
    if (std::ranges::count(names, mention.name) > 0) return std::nullopt;
    return fmt::format("no level has a {}{}marker '{}'; {}", *wanted, wanted->empty() ? "" : " ",
                       mention.name, suggest(mention.name, names));
}

/// Takes lines that each begin with a file and perhaps a line, as Lua's errors do.
void add_located(Faults& faults, std::string_view lines) {
    while (!lines.empty()) {
        std::string_view line = lines.substr(0, lines.find('\n'));
        lines.remove_prefix(std::min(line.size() + 1, lines.size()));
        const std::size_t colon = line.find(':');
        SourceLocation location{"pack.toml"};
        if (colon != std::string_view::npos) {
            location.file = line.substr(0, colon);
            const char* const last = std::to_address(line.end());
            line = {std::from_chars(&line[colon] + 1, last, location.line).ptr, last};
        }
        faults.add(location, line.substr(std::min(line.find_first_not_of(": "), line.size())));
    }
}

void doubt_timers(std::span<const Mention> mentions, std::span<const script::Handler> handlers,
                  const auto& warn) {
    std::vector<std::string_view> timers;
    for (const Mention& mention : mentions) {
        if (mention.global == "timer") timers.emplace_back(mention.name);
    }
    for (const script::Handler& handler : handlers) {
        if (handler.event != script::Event::timer || handler.filter.empty() ||
            std::ranges::count(timers, handler.filter) > 0)
            continue;
        // A name may be made at run time, so only a near miss is doubted.
        if (const std::string mend = suggest(handler.filter, timers); mend.starts_with("did"))
            warn(Mention{"", "", handler.location},
                 fmt::format("no script names a timer '{}'; {}", handler.filter, mend));
    }
}

}  // namespace

ScriptReport check_scripts(const Content& content, const Pack& pack, const MarkerNames& markers,
                           Faults& faults) {
    std::vector<Mention> mentions;
    script::Runtime runtime{content, pack, script::binding_groups};
    runtime.mentions = &mentions;
    try {
        script::load_rules(runtime);
    } catch (const InputError& error) {
        add_located(faults, error.what());
    }
    for (const script::Handler& handler : runtime.handlers) {
        const bool of_marker =
            handler.event < script::Event::brain &&
            script::event_specs()[to_number(handler.event)].filter == script::Filter::marker;
        if (of_marker && !handler.filter.empty())
            mentions.push_back(
                {std::string{name_of(handler.event)}, handler.filter, handler.location});
    }

    ScriptReport report{runtime.loaded_files};
    const auto warn = [&](const Mention& mention, std::string_view doubt) {
        std::string warning = printable(
            fmt::format("{}:{}: {}", mention.location.file, mention.location.line, doubt));
        if (report.warnings.size() < Faults::most_listed &&
            std::ranges::count(report.warnings, warning) == 0)
            report.warnings.push_back(std::move(warning));
    };
    doubt_timers(mentions, runtime.handlers, warn);
    std::map<std::string_view, std::optional<std::string>> advice;
    for (const Mention& mention : mentions) {
        if (faults.count() > Faults::most_listed || report.warnings.size() == Faults::most_listed)
            break;
        try {
            check_definition(mention, content);
        } catch (const InputError& error) {
            faults.add(mention.location, error.what());
        }
        if (const auto doubt = doubt_marker(mention, markers)) warn(mention, *doubt);
        if (!mention.global.empty()) continue;
        if (!advice.contains(mention.name))
            advice[mention.name] = runtime.advise_on_global(mention.name);
        if (const std::optional<std::string>& mend = advice[mention.name])
            warn(mention, fmt::format("the global '{}' is never set{}", mention.name, *mend));
    }
    return report;
}

}  // namespace sortie
