#include "shared/core/text.hpp"
#include "sim/mode/judge.hpp"
#include "sim/script/call.hpp"

namespace sortie::script {

namespace {

void require_file(Call& call) {
    std::string path{call.text(1).substr(0, 1024)};
    if (!is_lua(path)) {
        std::ranges::replace(path, '.', '/');
        path += ".lua";
    }
    call.runtime.require(plain_path(path));
}

void print_line(Call& call) {
    constexpr std::size_t most_lines = 32;
    constexpr std::size_t longest_line = 500;
    std::string line;
    for (int index = 1; index <= call.arguments && line.size() < longest_line; ++index) {
        luaL_tolstring(call.lua, index, nullptr);
        line.append(index > 1 ? " " : "").append(text_at(call.lua, -1).substr(0, longest_line));
        lua_pop(call.lua, 1);
    }
    // Scripts load anew at any time, so what they print then would come at any time too.
    if (!call.runtime.scene || call.events().script_print.size() == most_lines) return;
    call.events().script_print.push_back(printable(line.substr(0, longest_line)));
}

void draw_random(Call& call) {
    Random& random = call.world().random.scripts;
    if (call.arguments == 0) {
        call.push(static_cast<double>(random.bits() >> 11U) * 0x1p-53);
        return;
    }
    const std::int64_t low = call.arguments > 1 ? call.integer(1) : 1;
    const std::int64_t high = call.integer(call.arguments > 1 ? 2 : 1);
    const bool any_integer = call.arguments == 1 && high == 0;
    if (low > high && !any_integer) throw InputError{"math.random was given an empty interval"};
    const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
    // Drawing again favours no number, as taking a remainder would.
    const std::uint64_t mask = span == 0 ? 0 : ~std::uint64_t{0} >> std::countl_zero(span);
    std::uint64_t drawn = random.bits() & mask;
    while (drawn > span) drawn = random.bits() & mask;
    call.push(static_cast<std::int64_t>(static_cast<std::uint64_t>(low) + drawn));
}

void win_run(Call& call) {
    Score& score = call.world().score;
    if (lua_type(call.lua, 1) == LUA_TSTRING) {
        const auto winner = static_cast<std::uint16_t>(
            index_of_name("faction", call.text(1), faction_names(call.content)));
        if (score.outcome == Outcome::running) score.winner = {winner};
    }
    conclude(score, call.events(), Outcome::won);
}

void lose_run(Call& call) {
    conclude(call.world().score, call.events(), Outcome::lost);
}

template <class Def>
void push_name(const Call& call, MaybeId<Def> id, const Catalogue<Def>& catalogue) {
    if (id) call.push(catalogue.name(*id));
}

}  // namespace

void defer(const Call& call, const PendingAction& action) {
    std::vector<PendingAction>& pending = call.world().scripts.pending;
    if (pending.size() >= GameScriptState::most_pending)
        throw InputError{"scripts may take at most {} such actions in a tick",
                         GameScriptState::most_pending};
    pending.push_back(action);
}

std::span<const Binding> match_bindings() {
    using enum Access;
    static const std::vector<Binding> bindings{
        {"win", "(faction?: string)", acting,
         "Ends the run as won, unless it has ended. A faction that is named is the result's "
         "`winner`. So wrap it in a function for an event whose handler is given a name.",
         &win_run},
        {"lose", "()", acting, "Ends the run as lost, unless it has ended.", &lose_run},
        {"checkpoint", "(at: Place)", acting,
         "Reaches a checkpoint in the next tick. Players then respawn there.",
         [](Call& call) {
             defer(call, {.kind = PendingKind::checkpoint, .position = call.position(1)});
         }},
        {"next_level", "(name: string)", acting, "Goes on to that level, after the next tick.",
         [](Call& call) {
             defer(call, {.kind = PendingKind::next_level,
                          .level = LevelId::of(call.def(1, call.content.level, "level"))});
         }},
        {"math.random", "(low?: integer, high?: integer): number", acting,
         "Draws as Lua's own does, but from the match's seed.", &draw_random},
        {"print", "(...: any)", always,
         "Writes a line to the log and the replay. What is printed as the scripts load is dropped.",
         &print_line},
        {"require", "(module: string): any", loading,
         "Runs another of the pack's files once, and gives what it returned. `lib.maths` is "
         "`lib/maths.lua`.",
         &require_file},
        {"Match.tick", "integer", reading, "This counts the ticks since the match began.",
         [](Call& call) { call.push(call.world().now - call.world().run.began); }},
        {"Match.time", "number", reading, "This is the same in seconds.",
         [](Call& call) {
             call.push(static_cast<double>(call.world().now - call.world().run.began) /
                       call.content.match.tick_rate);
         }},
        {"Match.tick_rate", "integer", always, "There are this many ticks in a second.",
         [](Call& call) { call.push(call.content.match.tick_rate.value); }},
        {"Match.level", "string?", reading, "This is nil for a level from outside the pack.",
         [](Call& call) { push_name(call, call.world().run.level, call.content.level); }},
        {"Match.difficulty", "string?", reading, "This is the difficulty's name.",
         [](Call& call) { push_name(call, call.world().run.difficulty, call.content.difficulty); }},
        {"Match.in_combat", "boolean", reading, "Enemies know of the players.",
         [](Call& call) { call.push(call.world().combat.on); }},
        {"Match.respawns_left", "integer", reading, "The team has this many until a checkpoint.",
         [](Call& call) { call.push(call.world().seats.respawns_left); }},
        {"Match.outcome", "'running'|'won'|'lost'", reading, "This is how the run stands.",
         [](Call& call) { call.push(name_of(call.world().score.outcome)); }},
    };
    return bindings;
}

}  // namespace sortie::script
