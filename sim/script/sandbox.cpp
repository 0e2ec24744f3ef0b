#include "sim/script/sandbox.hpp"

#include <cstdlib>
#include <utility>

#include <boost/algorithm/string/predicate.hpp>

#include "shared/core/cpu_time.hpp"
#include "shared/core/plain_locale.hpp"
#include "shared/core/text.hpp"

namespace sortie::script {

namespace {

constexpr int instructions_per_hook = 1000;
constexpr Steps work_per_clock_reading = 20'000;
constexpr std::size_t longest_error_bytes = 500;

std::string traceback_of(lua_State* lua) {
    constexpr int most_levels = 12;
    std::string lines;
    lua_Debug frame{};
    for (int level = 0; level < most_levels && lua_getstack(lua, level, &frame) != 0; ++level) {
        lua_getinfo(lua, "Sln", &frame);
        if (frame.currentline < 0) continue;
        lines += fmt::format("\n  {}:{}: in ", printable(frame.source + 1), frame.currentline);
        if (frame.name) {
            lines += fmt::format("'{}'", printable(frame.name));
        } else {
            lines += frame.linedefined == 0
                         ? "the file"
                         : fmt::format("the function of line {}", frame.linedefined);
        }
    }
    return lines;
}

}  // namespace

bool is_located(std::string_view message) {
    constexpr std::string_view suffix = ".lua:";
    const std::size_t colon = message.find(':');
    return colon != std::string_view::npos &&
           boost::iends_with(message.substr(0, colon + 1), suffix);
}

Sandbox::Sandbox() : lua_(lua_newstate(&allocate, this), &lua_close) {
    if (!lua_) throw std::bad_alloc{};
    *static_cast<Sandbox**>(lua_getextraspace(lua())) = this;
}

void* Sandbox::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
    Sandbox& sandbox = *static_cast<Sandbox*>(self);
    // For a new block, the old size tells its type instead.
    const std::size_t held = block ? old_size : 0;
    if (block == nullptr && old_size == LUA_TSTRING) sandbox.note_string(size);
    if (size == 0) {
        std::free(block);
        sandbox.memory_ -= held;
        return nullptr;
    }
    // Lua then collects its garbage, and asks once more.
    if (size > held && sandbox.memory_ - held + size > max_memory_bytes) return nullptr;
    void* moved = std::realloc(block, size);
    if (moved) sandbox.memory_ += size - held;
    return moved;
}

/// Lua shares short strings, so whether it allocates one depends on its past. It never shares a
/// long one, which can therefore be charged for exactly.
void Sandbox::note_string(std::size_t size) {
    constexpr std::size_t certainly_long = 128;
    if (size < certainly_long || !charging_ || stop_ != Stop::none) return;
    steps_left_ -= static_cast<Steps>(size) / bytes_per_step;
    if (size > max_string_bytes + certainly_long) stop_ = Stop::string;
    // An allocator cannot raise an error, so the next instruction does.
    if (steps_left_ < 0 || stop_ != Stop::none) lua_sethook(lua(), &on_count, LUA_MASKCOUNT, 1);
}

void Sandbox::on_count(lua_State* lua, lua_Debug* /*record*/) {
    Sandbox& sandbox = of(lua);
    lua_Debug frame{};
    if (!sandbox.is_stopping() && lua_getstack(lua, max_call_depth, &frame) != 0)
        sandbox.stop_ = Stop::depth;
    sandbox.watch_clock(instructions_per_hook);
    sandbox.charge(instructions_per_hook);
}

/// Some work in C cannot be counted, such as comparing long strings.
void Sandbox::watch_clock(Steps work) {
    unclocked_ += work;
    if (unclocked_ < work_per_clock_reading) return;
    // From the first reading on, each count has one.
    const double now = thread_cpu_seconds();
    if (!clock_began_) clock_began_ = now;
    if (now - *clock_began_ > max_cpu_seconds) stop_ = Stop::time;
}

std::string Sandbox::stop_message() const {
    switch (stop_) {
        case Stop::string:
            return fmt::format("a string is longer than the limit of {} bytes", max_string_bytes);
        case Stop::depth:
            return fmt::format("calls are nested more than {} deep; is the recursion endless?",
                               max_call_depth);
        case Stop::memory:
            return fmt::format("the scripts need more than the limit of {} MiB of memory",
                               max_memory_bytes >> 20U);
        case Stop::time:
            return fmt::format("the scripts took more than the limit of {} s in one tick",
                               max_cpu_seconds);
        default: return "the budget of instructions is spent; is a loop endless?";
    }
}

void Sandbox::raise_stop() {
    if (stop_ == Stop::none) stop_ = Stop::budget;
    // Whatever runs as the stack unwinds is stopped at once.
    lua_sethook(lua(), &on_count, LUA_MASKCOUNT, 1);
    luaL_checkstack(lua(), 1, nullptr);
    push_text(lua(), locate(stop_message()));
    lua_error(lua());
    std::abort();
}

SourceLocation Sandbox::source_location() const {
    lua_Debug frame{};
    for (int level = 0; lua_getstack(lua(), level, &frame) != 0; ++level) {
        lua_getinfo(lua(), "Sl", &frame);
        if (frame.currentline >= 0)
            return {frame.source + 1, static_cast<std::uint32_t>(frame.currentline)};
    }
    return {};
}

std::string Sandbox::locate(std::string_view message) const {
    const auto [file, line] = source_location();
    return file.empty() || is_located(message) ? std::string{message}
                                               : fmt::format("{}:{}: {}", file, line, message);
}

int Sandbox::describe_error(lua_State* lua) {
    Sandbox& sandbox = of(lua);
    sandbox.charging_ = false;
    const std::string text =
        lua_isstring(lua, 1) != 0
            ? std::string{text_at(lua, 1).substr(0, longest_error_bytes)}
            : fmt::format("an error was raised with a {} value", luaL_typename(lua, 1));
    sandbox.failure_ = {printable(sandbox.locate(text)), traceback_of(lua)};
    // Lua may yet run the script's code, to close its variables.
    sandbox.charging_ = true;
    return 1;
}

std::optional<Failure> Sandbox::protect(Steps budget, const void* body, void (*run)(const void*)) {
    const PlainLocale locale;
    budget_ = steps_left_ = budget;
    stop_ = Stop::none;
    watch_clock(instructions_per_hook / 10);
    // This also starts the count anew, so that it does not depend on earlier calls.
    lua_sethook(lua(), &on_count, LUA_MASKCOUNT, instructions_per_hook);

    std::pair call{body, run};
    const lua_CFunction run_body = [](lua_State* lua) {
        const auto wanted = *static_cast<decltype(call)*>(lua_touserdata(lua, 1));
        lua_settop(lua, 0);
        return of(lua).guard([lua, &wanted] {
            const auto [held, function] = wanted;
            function(held);
            of(lua).charge(0);
            return 0;
        });
    };
    lua_pushcfunction(lua(), &describe_error);
    lua_pushcfunction(lua(), run_body);
    lua_pushlightuserdata(lua(), &call);
    charging_ = true;
    const int status = lua_pcall(lua(), 1, 0, 1);
    charging_ = false;
    lua_settop(lua(), 0);
    if (status == LUA_OK) return std::nullopt;

    if (stop_ == Stop::own_fault) std::rethrow_exception(own_fault_);
    if (status == LUA_ERRMEM) stop_ = Stop::memory;
    if (stop_ == Stop::memory || stop_ == Stop::time) throw InputError{"{}", stop_message()};
    if (failure_.message.empty()) failure_.message = "the stack overflowed";
    failure_.over_budget = stop_ != Stop::none;
    return std::exchange(failure_, {});
}

}  // namespace sortie::script
