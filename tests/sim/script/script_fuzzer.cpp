#include <cstdlib>

#include <fmt/format.h>
#include <fuzzer/FuzzedDataProvider.h>

#include "rules.hpp"
#include "shared/core/error.hpp"
#include "sim/script/binding.hpp"
#include "sim/script/script_events.hpp"
#include "sim/state/save.hpp"
#include "sim/state/world_check.hpp"

namespace sortie::testing {

namespace {

/// Writes handlers that call any binding with any values, since random text would seldom compile.
class ScriptWriter {
public:
    explicit ScriptWriter(FuzzedDataProvider& input) : input_(input) {
        for (const script::BindingGroup& group : script::binding_groups) {
            for (const script::Binding& binding : group.bindings()) bindings_.push_back(&binding);
        }
    }

    std::string script() {
        std::string text;
        while (input_.remaining_bytes() > 0) {
            text += fmt::format("on('{}', function(a, b) local v\n", pick(events));
            for (int lines = input_.ConsumeIntegralInRange(1, 6); lines > 0; --lines) {
                const std::string_view target = pick(targets);
                text += fmt::format("pcall(function() {} = {} end)\n", target, expression(3));
            }
            text += "end)\n";
        }
        return text;
    }

private:
    static constexpr std::array events{"start", "tick",   "join",   "spawn", "damage",
                                       "hit",   "death",  "enter",  "exit",  "timer",
                                       "wave",  "impact", "broken", "finish"};
    static constexpr std::array targets{"v",
                                        "v",
                                        "v",
                                        "vars.flag",
                                        "vars.count",
                                        "vars.number",
                                        "vars.text",
                                        "vars.entity",
                                        "vars.place",
                                        "vars.list",
                                        "vars.list[#vars.list + 1]",
                                        "vars.list[v]",
                                        "v.vars.own",
                                        "v.vars.mark",
                                        "a.amount",
                                        "math.pi"};
    static constexpr std::array values{"a",
                                       "b",
                                       "v",
                                       "nil",
                                       "true",
                                       "0",
                                       "1",
                                       "-1",
                                       "0.1",
                                       "1e9",
                                       "1e300",
                                       "0/0",
                                       "math.mininteger",
                                       "''",
                                       "'\\255\\0'",
                                       "'dummy'",
                                       "'crate'",
                                       "'lever'",
                                       "'coin'",
                                       "'gun'",
                                       "'bullet'",
                                       "'slow'",
                                       "'bang'",
                                       "'heavy'",
                                       "'goal'",
                                       "'horde'",
                                       "'news'",
                                       "'pad'",
                                       "'gate'",
                                       "'target'",
                                       "'players'",
                                       "'carry'",
                                       "'hold'",
                                       "'enemy'",
                                       "{}",
                                       "{1, 0, 2}",
                                       "{99999, -99999, 0}",
                                       "{faction = 'players'}",
                                       "{hidden = true}",
                                       "{text = 'a', list = {1}}",
                                       "vars",
                                       "vars.list",
                                       "vars.entity",
                                       "match",
                                       "a.target",
                                       "a.victim",
                                       "players()[1]",
                                       "players()[1].agent",
                                       "find('enemies')[1]",
                                       "find('props')[1]",
                                       "marker('target')",
                                       "zone('pad')",
                                       "timer('t')",
                                       "objective('goal')",
                                       "encounter('horde')",
                                       "vec(1, 0, 1)",
                                       "'(a*)%1%b()[^%d]-'"};
    static constexpr std::array library{
        "pairs",       "next",         "tostring",     "rawset",       "setmetatable",
        "table.sort",  "table.insert", "table.remove", "table.concat", "table.unpack",
        "string.gsub", "string.rep",   "string.format"};

    std::string_view pick(const auto& choices) {
        return choices.at(input_.ConsumeIntegralInRange<std::size_t>(0, choices.size() - 1));
    }

    std::string arguments(int depth) {
        std::string text;
        for (int count = input_.ConsumeIntegralInRange(0, 4); count > 0; --count)
            text += expression(depth - 1) + (count > 1 ? ", " : "");
        return "(" + text + ")";
    }

    std::string expression(int depth) {
        const int kind = depth == 0 ? 0 : input_.ConsumeIntegralInRange(0, 9);
        if (kind < 5) return std::string{pick(values)};
        if (kind == 5) {
            const std::string function{pick(library)};
            return function + arguments(depth);
        }
        const script::Binding& binding =
            *bindings_.at(input_.ConsumeIntegralInRange<std::size_t>(0, bindings_.size() - 1));
        const bool is_member = binding.name[0] < 'a';
        const std::string owner = is_member ? "(" + expression(depth - 1) + ")" : "";
        return owner +
               std::string{binding.name.substr(is_member ? binding.name.find_first_of(".:") : 0)} +
               (binding.type.starts_with('(') ? arguments(depth) : "");
    }

    FuzzedDataProvider& input_;
    std::vector<const script::Binding*> bindings_;
};

/// Whatever the rules do, the world stays one that a save could hold, and a match that is resumed
/// with a new Lua state goes on the same.
void play(const std::string& rules) {
    std::optional<Match> match;
    try {
        match.emplace(stage_with_rules(rules), MatchSetup{.seats = 1});
        match->step(std::array{Command{CommandKind::autoplay}});
        for (int tick = 0; tick < 3; ++tick) match->step();
    } catch (const InputError&) {
        return;
    }
    World saved = load_world(save_world(match->world()));
    check_world(saved, *match->stage());
    Match resumed{match->stage(), std::move(saved)};
    try {
        for (int tick = 0; tick < 3; ++tick) {
            match->step();
            resumed.step();
        }
    } catch (const InputError&) {
        return;
    }
    if (match->hash() != resumed.hash()) std::abort();
}

}  // namespace

}  // namespace sortie::testing

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    FuzzedDataProvider input{data, size};
    const bool as_source = input.ConsumeIntegralInRange(0, 7) == 7;
    sortie::testing::play(as_source ? input.ConsumeRemainingBytesAsString()
                                    : sortie::testing::ScriptWriter{input}.script());
    return 0;
}
