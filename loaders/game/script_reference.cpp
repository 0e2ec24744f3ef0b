#include "loaders/game/script_reference.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/ranges.h>

#include "shared/core/text.hpp"
#include "sim/script/script_events.hpp"
#include "sim/testing/pack_tests.hpp"

namespace sortie {

namespace {

using script::Binding;

std::vector<script::BindingGroup> all_groups() {
    std::vector groups(script::binding_groups.begin(), script::binding_groups.end());
    groups.push_back({"Tests", &script::test_bindings});
    return groups;
}

bool is_function(const Binding& binding) {
    return binding.type.starts_with('(');
}

std::string code_cell(std::string_view code) {
    return code.empty() ? "" : "`" + boost::replace_all_copy(std::string{code}, "|", "\\|") + "`";
}

struct Signature {
    std::vector<std::pair<std::string_view, std::string_view>> parameters;  ///< Names and types.
    std::string_view result;
};

/// Takes "(name: type, ...): result", in which a type may have brackets and commas of its own.
Signature parse_signature(std::string_view text) {
    Signature signature;
    int depth = 0;
    for (std::size_t start = 1, at = 0; at == 0 || depth > 0; ++at) {
        depth += (text[at] == '(' || text[at] == '{' ? 1 : 0) -
                 (text[at] == ')' || text[at] == '}' ? 1 : 0);
        if (depth == 0 && at + 1 < text.size()) signature.result = text.substr(at + 3);
        if ((depth != 0 && (depth > 1 || text[at] != ',')) || at == start) continue;
        const std::string_view parameter = text.substr(start, at - start);
        const std::size_t colon = parameter.find(':');
        signature.parameters.emplace_back(parameter.substr(0, colon), parameter.substr(colon + 2));
        start = at + 2;
    }
    return signature;
}

/// `on` and `test` take an argument in the middle that may be left out.
std::string overloads_of(std::string_view function) {
    if (function == "test") return "---@overload fun(name: string, body: fun())\n";
    std::string lines;
    for (std::size_t event = 0; function == "on" && event < script::event_specs().size(); ++event) {
        const script::EventSpec& spec = script::event_specs()[event];
        const auto add = [&](std::string_view name) {
            lines += fmt::format("---@overload fun(event: '{}', {}handler: fun({}))\n",
                                 enum_names<script::Event>.at(event), name, spec.parameters);
        };
        if (spec.filter != script::Filter::message) add("");
        if (spec.filter != script::Filter::none) add("name: string, ");
    }
    return lines;
}

std::string annotate_function(const Binding& binding) {
    const Signature signature = parse_signature(binding.type);
    std::string text = fmt::format("\n---{}\n", binding.summary);
    std::vector<std::string_view> names;
    for (const auto& [name, type] : signature.parameters) {
        text += fmt::format("---@param {} {}\n", name, type);
        names.push_back(name.substr(0, name.find('?')));
    }
    if (!signature.result.empty()) text += fmt::format("---@return {}\n", signature.result);
    return text + overloads_of(binding.name) +
           fmt::format("function {}({}) end\n", binding.name, fmt::join(names, ", "));
}

std::string annotate_variables(std::string_view name, Scope scope, const Content* content) {
    constexpr std::array types{"boolean", "integer", "number", "string", "Entity", "Position"};
    std::string text = fmt::format("\n---@class {}\n", name);
    if (content == nullptr) return text + "---@field [string] any\n";
    for (std::size_t i = 0; i < content->variable.names.size(); ++i) {
        const VariableDef& def = content->variable.definitions[i];
        if (def.scope != scope) continue;
        const auto [type, list] = def.holds.value;
        text += fmt::format("---@field [\"{}\"] {}{}\n", printable(content->variable.names[i]),
                            types.at(to_number(type)), list > 0 ? "[]" : "");
    }
    return text;
}

}  // namespace

std::string script_reference() {
    std::string page =
        "# Script API\n\nAll that a pack's [scripts](scripts.md) can call. `sortie pack api` "
        "prints "
        "this page from the bindings themselves.\nA `Place` is a position, a table of `x`, `y` and "
        "`z`, or an entity, player, zone, marker or encounter. `match` is the one `Match`.\n\n"
        "## Events\n\n| Event | `name` is that of | The handler takes | When "
        "|\n|---|---|---|---|\n";
    for (std::size_t event = 0; event < script::event_specs().size(); ++event) {
        const script::EventSpec& spec = script::event_specs()[event];
        page += fmt::format("| `{}` | {} | {} | {} |\n", enum_names<script::Event>.at(event),
                            spec.filter_summary, code_cell(spec.parameters), spec.summary);
    }
    for (const script::BindingGroup& group : all_groups()) {
        page += fmt::format("\n## {}\n\n| Name | Meaning |\n|---|---|\n", group.title);
        for (const Binding& binding : group.bindings())
            page +=
                fmt::format("| {} | {} |\n",
                            code_cell(fmt::format("{}{}{}", binding.name,
                                                  is_function(binding) ? "" : ": ", binding.type)),
                            binding.summary);
    }
    return page;
}

std::string script_annotations(const Content* content) {
    std::map<std::string_view, std::string> fields;
    std::string functions;
    for (const script::BindingGroup& group : all_groups()) {
        for (const Binding& binding : group.bindings()) {
            const std::size_t dot = binding.name.find('.');
            if (is_function(binding)) {
                functions += annotate_function(binding);
            } else {
                fields[binding.name.substr(0, dot)] +=
                    fmt::format("---@field {} {} # {}\n", binding.name.substr(dot + 1),
                                binding.type, binding.summary);
            }
        }
    }
    fields["Position"] +=
        "---@operator add(Place): Position\n---@operator sub(Place): Position\n"
        "---@operator mul(number): Position\n---@operator div(number): Position\n"
        "---@operator unm: Position\n";

    std::string text =
        "---@meta\n-- Sortie's API, for the Lua language server. `sortie pack annotations DIR` "
        "prints "
        "it anew.\n\n---@alias Place Position|Entity|Player|Zone|Marker|Encounter|number[]|"
        "{ x: number, y: number, z: number }\n";
    for (const auto& [name, lines] : fields)
        text += fmt::format("\n---@class {0}\n{1}local {0} = {{}}\n", name, lines);
    return text + annotate_variables("MatchVariables", Scope::match, content) + "vars = {}\n" +
           annotate_variables("PlayerVariables", Scope::player, content) +
           annotate_variables("EntityVariables", Scope::entity, content) +
           "\n---@type Match\nmatch = nil\n" + functions;
}

}  // namespace sortie
