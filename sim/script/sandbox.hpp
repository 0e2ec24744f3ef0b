#pragma once

#include <exception>
#include <memory>
#include <optional>
#include <string>

#include <fmt/format.h>
#include <lua.hpp>

#include "shared/content/faults.hpp"
#include "shared/core/error.hpp"

namespace sortie::script {

/// A step is one instruction, or as much work in a library function or in a binding.
using Steps = std::int64_t;

inline constexpr std::size_t max_string_bytes = std::size_t{1} << 20U;
inline constexpr Steps bytes_per_step = 16;
inline constexpr int max_call_depth = 1000;
// These two limits are not exact, so passing one ends the match and alters no tick.
inline constexpr std::size_t max_memory_bytes = std::size_t{64} << 20U;
inline constexpr int max_cpu_seconds = 3;

struct Failure {
    std::string message;  ///< It begins with the file and the line, if any Lua was running.
    std::string traceback;
    bool over_budget = false;
};

/// Tells whether a message begins with a script's name, as "rules.lua:12: ..." does.
bool is_located(std::string_view message);

/// A Lua state with limits on its work and its memory. It has no libraries of its own.
class Sandbox {
public:
    Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;

    static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }

    lua_State* lua() const { return lua_.get(); }
    std::size_t memory() const { return memory_; }

    /// Runs `body`, which may call Lua and may throw InputError. Throws InputError itself if a
    /// limit that is not exact was passed.
    template <class Body>
    std::optional<Failure> protect(Steps budget, const Body& body) {
        return protect(budget, &body,
                       [](const void* held) { (*static_cast<const Body*>(held))(); });
    }
    /// Gives the steps that the last call took. Instructions are counted by the thousand.
    Steps spent() const { return budget_ - steps_left_; }

    /// Counts work done in C. Raises a Lua error if that spends the budget.
    void charge(Steps steps) {
        steps_left_ -= std::min(steps, steps_left_ + 1);
        if (steps_left_ < 0 || stop_ != Stop::none) raise_stop();
    }
    /// Tells whether the call is being abandoned, which no pcall may prevent.
    bool is_stopping() const { return stop_ != Stop::none; }

    /// Makes running out of memory end the call, as it would have if nothing had caught it.
    [[noreturn]] void stop_for_memory() {
        stop_ = Stop::memory;
        raise_stop();
    }

    /// Starts the count of CPU time anew. The clock is read only once much work has been done.
    void restart_clock() {
        unclocked_ = 0;
        clock_began_.reset();
    }
    /// Gives a running call its whole budget and all of its time again.
    void refill() {
        steps_left_ = budget_;
        restart_clock();
    }

    /// Runs the body of a C function, and turns its exceptions into Lua errors.
    template <class Body>
    int guard(const Body& body) {
        try {
            return body();
        } catch (const InputError& error) {
            lua_settop(lua(), 0);
            const std::string message = locate(error.what());
            lua_pushlstring(lua(), message.data(), message.size());
        } catch (const std::exception&) {
            // This is Sortie's own fault, and must not pass for a script's.
            own_fault_ = std::current_exception();
            stop_ = Stop::own_fault;
        }
        return lua_error(lua());
    }

    /// Tells where the running Lua function has got to. The file is empty if none is running.
    SourceLocation source_location() const;

    /// While this is set, the scripts' files are running.
    bool loading = true;

private:
    enum class Stop : std::uint8_t { none, budget, string, depth, memory, time, own_fault };

    std::optional<Failure> protect(Steps budget, const void* body, void (*run)(const void*));
    static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
    static void on_count(lua_State* lua, lua_Debug* record);
    static int describe_error(lua_State* lua);
    void note_string(std::size_t size);
    void watch_clock(Steps work);
    std::string stop_message() const;
    [[noreturn]] void raise_stop();
    std::string locate(std::string_view message) const;

    std::size_t memory_ = 0;
    Steps budget_ = 0;
    Steps steps_left_ = 0;
    Stop stop_ = Stop::none;
    bool charging_ = false;
    Steps unclocked_ = 0;
    std::optional<double> clock_began_;
    std::exception_ptr own_fault_;
    Failure failure_;
    std::unique_ptr<lua_State, void (*)(lua_State*)> lua_;
};

inline std::string_view text_at(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* text = lua_tolstring(lua, index, &size);
    return {text, size};
}

inline void push_text(lua_State* lua, std::string_view text) {
    lua_pushlstring(lua, text.data(), text.size());
}

}  // namespace sortie::script
