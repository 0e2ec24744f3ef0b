#include <clocale>

#include <gmock/gmock.h>

#include "rules.hpp"
#include "sim/script/script_check.hpp"
#include "sim/state/save.hpp"
#include "tests/support/errors.hpp"

namespace sortie::testing {

namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string variable(const Match& match, std::string_view name) {
    const Content& content = match.content();
    const DefId<VariableDef> id = content.variable.require(name, "variable");
    return to_text(match.world().scripts.variables.get(id, content),
                   content.variable[id].holds.value);
}

/// Gives the first error of loading the rules or of their first tick, or else `vars.text`.
std::string outcome_of(const std::string& rules) {
    std::string outcome;
    const std::string thrown = error_from([&] {
        Match match{stage_with_rules(rules, "return { 1 }"), MatchSetup{}};
        match.step();
        const auto& errors = match.events().script_error;
        outcome = errors.empty() ? variable(match, "text") : errors.front().message;
    });
    return thrown == "(no error)" ? outcome : thrown;
}

/// The body is on line 2.
std::string in_handler(const std::string& body, const std::string& at_load = "") {
    return outcome_of(at_load + " on('start', function()\n" + body + "\nend)");
}

std::string value_of(const std::string& expression, const std::string& at_load = "") {
    return in_handler("vars.text = tostring(" + expression + ")", at_load);
}

auto fails_with(std::string_view cause) {
    return AllOf(StartsWith("rules.lua:2: "), HasSubstr(std::string{cause}));
}

TEST(Lua, KeysComeInAnOrderThatTheirValuesGive) {
    const std::string table =
        "{ pear = 1, [2.5] = 1, apple = 1, [true] = 1, 7, 8, Zoo = 1, [-1] = 1 }";
    for (const std::string loop : {"pairs(t)", "next, t"}) {
        const std::string keys = fmt::format(
            "local s = '' for k in {} do s = s .. tostring(k) .. ' ' end vars.text = s", loop);
        EXPECT_EQ(in_handler(fmt::format("local t = {}{}", table, keys)),
                  "-1 1 2 2.5 Zoo apple pear true ");
        EXPECT_EQ(in_handler(keys, "local t = " + table), "-1 1 2 2.5 Zoo apple pear true ");
        EXPECT_THAT(in_handler("local t = { [{}] = 1, [print] = 2 } " + keys),
                    fails_with("has no order"));
    }
    EXPECT_EQ(in_handler("local t = { a = 1, b = 2, c = 3 } for k in pairs(t) do t.b = nil "
                         "vars.text = vars.text .. k end"),
              "ac");
}

TEST(Lua, NoAddressAndNoSignOfANanShows) {
    EXPECT_EQ(value_of("{}"), "table: (no address)");
    EXPECT_EQ(value_of("('%s %p %20p'):format(print, {}, 'a')"),
              "function: (no address) (no address) (no address)");
    EXPECT_EQ(
        value_of(
            "tostring(0/0) .. ' ' .. 0/0 .. ' ' .. -(0/0) .. (' %5.1f %g'):format(0/0, -(0/0))"),
        "nan nan nan   nan nan");
}

TEST(Lua, TheLengthOfATableWithHolesIgnoresItsHistory) {
    EXPECT_EQ(value_of("#{ 1, nil, 3 }"), "1");
    EXPECT_EQ(in_handler("local t = { 1, 2, 3 } t[2] = nil vars.text = #t .. ''"), "1");
    EXPECT_EQ(in_handler("local t = {} t[3] = 3 t[1] = 1 vars.text = #t .. ''"), "1");
    EXPECT_EQ(in_handler("local t = {} for i = 1, 1000 do t[#t + 1] = i end vars.text = #t .. ''"),
              "1000");
}

TEST(Lua, SortingKeepsTiesInTheirOrder) {
    EXPECT_EQ(in_handler(R"(local t = {} for i = 1, 300 do t[i] = i end
        table.sort(t, function(a, b) return a % 3 < b % 3 end)
        vars.text = table.concat(t, ' ', 99, 102))"),
              "297 300 1 4");
    EXPECT_EQ(in_handler("local t = { 'b', 'a', 'B' } table.sort(t) vars.text = table.concat(t)"),
              "Bab");
}

TEST(Lua, ItsMathsIsSortiesOwnAndWholePowersAreExact) {
    const std::string bits = "('%a'):format";
    EXPECT_EQ(value_of(bits + "(math.sin(0.7))"), fmt::format("{:a}", math::sin_cos(0.7).sin));
    EXPECT_EQ(value_of(bits + "(math.exp(0.7))"), fmt::format("{:a}", math::exp(0.7)));
    EXPECT_EQ(value_of(bits + "(1.7 ^ 0.3)"), fmt::format("{:a}", math::pow(1.7, 0.3)));
    EXPECT_EQ(value_of("2 ^ 10 == 1024 and 10 ^ -2 == 0.01 and 9 ^ 0.5 == 3 and (-3) ^ 3 == -27"),
              "true");
    EXPECT_EQ(value_of("math.log(1000, 10) == 3 and math.log(8, 2) == 3"), "true");
}

TEST(Lua, RandomNumbersFollowTheSeedAndStayInRange) {
    const auto draws = [](std::uint64_t seed) {
        Match match{stage_with_rules(R"(on("start", function()
            for _ = 1, 50 do
              local x = math.random()
              assert(x >= 0 and x < 1 and math.random(5, 5) == 5 and math.random(0))
              vars.text = vars.text .. math.random(3)
            end end))"),
                    MatchSetup{.seed = seed}};
        match.step();
        return variable(match, "text");
    };
    EXPECT_THAT(draws(1),
                AllOf(::testing::MatchesRegex("[123]{50}"), HasSubstr("1"), HasSubstr("3")));
    EXPECT_EQ(draws(1), draws(1));
    EXPECT_NE(draws(1), draws(2));
    EXPECT_THAT(outcome_of("\nlocal luck = math.random()"), fails_with("needs a match"));
}

TEST(Lua, CollectionCannotBeSeen) {
    EXPECT_THAT(in_handler("setmetatable({}, { __gc = print })"), fails_with("__gc"));
    EXPECT_THAT(in_handler("setmetatable({}, { __mode = 'v' })"), fails_with("__mode"));
    EXPECT_EQ(in_handler(R"(local meta = {} local t = setmetatable({ {} }, meta) meta.__mode = 'v'
        for i = 1, 50000 do local _ = {} end vars.text = type(t[1]))"),
              "table");
}

TEST(Lua, TheProgramsLocaleChangesNothing) {
    auto* const unicode = newlocale(LC_ALL_MASK, "C.UTF-8", nullptr);
    if (unicode == nullptr) GTEST_SKIP() << "this machine has no second locale";
    auto* const before = uselocale(unicode);
    EXPECT_EQ(value_of("('a' < 'B' and 'y' or 'n') .. 1.5"), "n1.5");
    EXPECT_EQ(uselocale(before), unicode);
    freelocale(unicode);
}

TEST(Lua, NothingLeadsOutOfTheSandbox) {
    EXPECT_EQ(
        value_of(
            "io or os or debug or package or coroutine or load or loadfile or dofile or "
            "collectgarbage or string.dump or string.pack or math.randomseed or getmetatable('')"),
        "nil");
    EXPECT_THAT(in_handler("os.exit()"), fails_with("scripts have no files"));
    EXPECT_THAT(outcome_of("\nrequire('../../etc/passwd')"), fails_with("the pack has no script"));
    EXPECT_THAT(in_handler("require('lib.more')"), fails_with("only as the scripts load"));
    EXPECT_THAT(outcome_of("\x1bLua"), HasSubstr("compiled Lua"));
    EXPECT_EQ(value_of("more[1] .. tostring(more == same)",
                       "local more, same = require('lib.more'), require('lib/more.lua')"),
              "1true");
}

TEST(LuaState, NoneCanBeKeptOutsideTheVariables) {
    const std::vector<std::pair<std::string, std::string>> tries{
        {"", "total = 1"},
        {"total = 0", "total = total + 1"},
        {"", "_G.total = 1"},
        {"", "rawset(_ENV, 'total', 1)"},
        {"", "math.total = 1"},
        {"", "string.len = nil"},
        {"local t = { n = 0 }", "t.n = t.n + 1"},
        {"local t = { { 1 } }", "t[1][1] = 2"},
        {"local t = { [{}] = 1 } local k = {} t[k] = 2", "k.n = 1"},
        {"local t = {}", "table.insert(t, 1)"},
        {"local t = { 2, 1 }", "table.sort(t)"},
        {"local t = { 2, 1 }", "table.remove(t)"},
        {"local t = {}", "table.move({ 1 }, 1, 1, 1, t)"},
        {"local t = {}", "setmetatable(t, {})"},
        {"local t = setmetatable({}, { n = 0 })", "getmetatable(t).n = 1"},
        {"local t = setmetatable({}, { __index = {} })", "getmetatable(t).__index.n = 1"},
        {"local t = setmetatable({}, { __index = function(self) return self end })",
         "t.self.n = 1"},
        {"local t = require('lib.more')", "t[1] = 2"},
        {"local n = 0", "n = n + 1"},
        {"local n = 0", "(function() return function() n = 1 end end)()()"},
        {"", "_ENV = {}"},
        {"local p = vec(1, 2, 3)", "p.x = 2"},
        {"local words = ('a b'):gmatch('%a')", "words()"},
        {"local step = pairs({ 1, 2 })", "step()"},
        {"", "on('tick', print)"},
    };
    for (const auto& [at_load, body] : tries)
        EXPECT_THAT(in_handler(body, at_load), StartsWith("rules.lua:2: ")) << body;
    EXPECT_THAT(outcome_of("local function counter() local n = 0 return function()\nn = n + 1 end "
                           "end on('tick', counter())"),
                fails_with("'n' cannot be changed"));
}

TEST(LuaState, WhatWasMadeAtLoadStillReadsAsItDid) {
    const std::string classes =
        R"(local Base = {} Base.__index = Base function Base:name() return self.n end
        local made = setmetatable({ n = 'a' }, Base) local list = { 3, 1, 2 }
        local sum = 0 for _, n in pairs(list) do sum = sum + n end)";
    EXPECT_EQ(value_of("made:name() .. setmetatable({ n = 'b' }, Base):name() .. sum", classes),
              "ab6");
    EXPECT_EQ(value_of("#list .. rawlen(list) .. rawget(list, 1) .. table.concat(list) .. "
                       "math.max(table.unpack(list))",
                       classes),
              "3333123");
    EXPECT_EQ(value_of("getmetatable(made) == Base and getmetatable(list) == nil", classes),
              "true");
    EXPECT_EQ(in_handler(
                  "local n = 0 local function add() n = n + 1 end add() add() vars.text = n .. ''"),
              "2");
}

TEST(LuaFaults, EachIsAnErrorThatNamesItsLineAndCause) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"while true do end", "budget"},
        {"timer('bell', 2)", "timer(name):start(seconds)"},
        {"while true do pcall(function() while true do end end) end", "budget"},
        {"xpcall(error, function() while true do end end)", "budget"},
        {"local x <close> = setmetatable({}, { __close = function() while true do end end }) while "
         "true do end",
         "budget"},
        {"local t = {} while true do t[#t + 1] = {} end", "budget"},
        {"local t = {} while true do t[#t + 1] = ('x'):rep(1e6) .. #t end", "budget"},
        {"local function f() return 1 + f() end f()", "recursion"},
        {"local t = setmetatable({}, { __index = function(t, k) return t[k] end }) return t.x",
         "overflow"},
        {"local s = 'x' while true do s = s .. s end", "longer than the limit"},
        {"return ('x'):rep(1e10)", "longer than the limit"},
        {"return (''):rep(1e18)", "budget"},
        {"return ('a'):rep(40):match(('a*'):rep(20) .. 'b')", "budget"},
        {"return ('a'):rep(1e5):find('.-b')", "budget"},
        {"return ('a'):rep(1e4):gsub('.', ('b'):rep(1e5))", "budget"},
        {"table.move({}, 1, 1e15, 2)", "budget"},
        {"table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 1)",
         "__len"},
        {"vars.number = 0/0", "'number' must be a finite number, but was given NaN"},
        {"vars.place = { 1/0, 0, 0 }", "a position"},
        {"spawn('dummy', vec(1, 0, 0) / 0)", "finite"},
        {"timer('t'):start(0/0)", "NaN"},
        {"vars.count = 1.5", "must be an integer"},
        {"vars.count = '1'", "the text '1'"},
        {"vars.flag = 1", "true or false"},
        {"vars.text = '\\255'", "UTF-8"},
        {"vars.list = { 1, 2, 3, 4 }", "at most 3"},
        {"vars.list[2] = 1", "no gap"},
        {"vars.cuont = 1", "did you mean 'count'?"},
        {"vars.own = 1", "player.vars.own"},
        {"zone('pda')", "did you mean 'pad'?"},
        {"spawn('dumy', zone('pad'))", "did you mean 'dummy'?"},
        {"spwan('dummy')", "did you mean 'spawn'?"},
        {"return find('dummy')[1].helth", "did you mean 'health'?"},
        {"send('news', { txet = 'a' })", "did you mean 'text'?"},
        {"zone('pad').count('players')", "colon"},
        {"error({})", "table value"},
    };
    for (const auto& [body, cause] : faults)
        EXPECT_THAT(in_handler(body), fails_with(cause)) << body;
    EXPECT_THAT(outcome_of("\nwhile true do end"), fails_with("budget"));
    EXPECT_THAT(outcome_of("\non('deth', print)"), fails_with("did you mean 'death'?"));
    EXPECT_THAT(outcome_of("\nif x = 1 then end"), fails_with("'then' expected"));
}

TEST(LuaFaults, OrdinaryPatternsAreAffordable) {
    EXPECT_EQ(value_of("select(4, (('x'):rep(60) .. ',b,c,d'):match('(.-),(.-),(.-),(.*)'))"), "d");
    EXPECT_EQ(value_of("('  a (b) '):gsub('^%s*(.-)%s*$', '%1'):gsub('%b()', '[]'):gsub('%f[%w]', "
                       "'!'):gsub('[]%[]', '') .. ''"),
              "!a ");
}

TEST(LuaFaults, MemoryThatCannotBeCountedEndsTheMatchAndIsNotCaught) {
    EXPECT_THAT(
        in_handler(
            R"(local function hoard(...) local t = {} while true do t[#t + 1] = { ... } end end
        pcall(hoard, ('x'):rep(1e5):byte(1, -1)))"),
        AllOf(StartsWith("rules.lua:1: on start"), HasSubstr("64 MiB")));
}

TEST(LuaFaults, AHandlerIsAbandonedAtTheSamePointInANewStateAndTheOthersGoOn) {
    Match match{stage_with_rules(R"(
        on("tick", function() while true do vars.count = vars.count + 1 end end)
        on("tick", function() vars.number = vars.number + 1 end))"),
                MatchSetup{}};
    std::vector<std::int64_t> done;
    for (int tick = 0; tick < 9; ++tick) {
        Match resumed{match.stage(), load_world(save_world(match.world()))};
        const std::int64_t before = std::stoll(variable(match, "count"));
        match.step();
        resumed.step();
        ASSERT_EQ(match.hash(), resumed.hash());
        done.push_back(std::stoll(variable(match, "count")) - before);
    }
    EXPECT_EQ(variable(match, "number"), "9");
    EXPECT_EQ(match.world().score.script_errors, 9);
    EXPECT_NEAR(static_cast<double>(done.front()) / static_cast<double>(done.back()), 64, 4);
    EXPECT_THAT(match.events().script_error.front().traceback, HasSubstr("rules.lua:2: in"));
}

TEST(LuaFaults, ATickHasABudgetForAllItsHandlers) {
    Match match{
        stage_with_rules("for _ = 1, 100 do on('tick', function() vars.count = vars.count + 1 "
                         "for _ = 1, 900000 do end end) end"),
        MatchSetup{}};
    match.step();
    EXPECT_EQ(variable(match, "count"), "12");
    EXPECT_EQ(match.world().score.script_errors, 88);
}

TEST(ScriptCheck, ItFindsNamesInCodeThatNeverRuns) {
    const auto stage = stage_with_rules(R"(on("finish", function()
        vars.cuont = vars.count
        spawn("dumy", zone("pda"))
        spawn("dum" .. "my", zone("pad"), wni())
        end) on("enter", "nowhere", print))");
    Faults faults;
    const ScriptReport report = check_scripts(stage->content, decode_pack(stage->pack.bytes),
                                              {{"trigger", {"pad"}}}, faults);
    EXPECT_EQ(error_from([&] { faults.raise_if_any(); }),
              "rules.lua:2: the pack has no variable 'cuont'; did you mean 'count'?\n"
              "rules.lua:3: there is no definition 'dumy'; did you mean 'dummy'?");
    EXPECT_THAT(report.warnings,
                ::testing::ElementsAre(
                    "rules.lua:3: no level has a trigger marker 'pda'; did you mean 'pad'?",
                    "rules.lua:4: the global 'wni' is never set; did you mean 'win'?",
                    StartsWith("rules.lua:5: no level has a trigger marker 'nowhere'")));
}

TEST(Params, TheyGiveFirstValuesOrSayWhatIsWrong) {
    const auto stage = stage_with_rules("");
    const Match match{stage, MatchSetup{.params = {"count=-3", "text=a=b,c", "list=1,2",
                                                   "place=1;2.5;3", "flag=true"}}};
    EXPECT_EQ(variable(match, "count") + variable(match, "text") + variable(match, "list") +
                  variable(match, "place") + variable(match, "flag"),
              "-3a=b,c1,21;2.5;3true");
    const auto error_of = [&](const std::string& param) {
        return error_from([&] { const Match refused{stage, MatchSetup{.params = {param}}}; });
    };
    EXPECT_THAT(error_of("count"), HasSubstr("NAME=VALUE"));
    EXPECT_THAT(error_of("count=1.5"), HasSubstr("an integer"));
    EXPECT_THAT(error_of("number=nan"), HasSubstr("finite"));
    EXPECT_THAT(error_of("own=1"), HasSubstr("a match's variable"));
    EXPECT_THAT(error_of("cuont=1"), HasSubstr("did you mean 'count'?"));
}

}  // namespace

}  // namespace sortie::testing
