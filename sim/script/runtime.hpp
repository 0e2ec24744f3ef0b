#pragma once

#include <deque>
#include <map>

#include "sim/script/binding.hpp"
#include "sim/script/bytecode.hpp"
#include "sim/script/script_events.hpp"
#include "sim/scripts.hpp"

namespace sortie::script {

class TestRun;

inline constexpr Steps loading_budget = 20'000'000;
inline constexpr std::size_t max_handlers = 4096;

struct Handler {
    Event event = Event::start;
    std::string filter;  ///< It is empty for every event of the kind.
    Ticks interval = 1;
    int function = LUA_NOREF;  ///< This is its reference in the registry.
    SourceLocation location;
    std::string label;
};

/// A sandbox with the game's API in it.
class Runtime {
public:
    /// The pack must last for as long as the scripts are loading.
    Runtime(const Content& game, const Pack& files, std::span<const BindingGroup> groups);

    static Runtime& of(lua_State* lua);

    /// Runs the files in turn. Throws InputError, with the file and the line.
    void load(std::span<const Name> files);
    /// Makes constant all that the scripts have made, and ends their loading. Throws InputError if
    /// a function would still keep state, in a local of its file.
    void freeze();

    /// Pushes what a file returned, and runs it first if that has not been done.
    void require(const std::string& path);
    /// Makes a handler of the function at the index.
    Handler& add_handler(int index, Event event, std::string_view filter, std::string_view label);

    /// Gives a number for a name, which a handle can hold.
    std::uint32_t intern(std::string_view name);
    const std::string& name_of(std::uint32_t number) const { return names_.at(number); }
    /// Forgets the names that came after loading, once no handle can be left that holds one.
    void forget_names();

    /// Adds a suggestion to an error about a global that is nil.
    std::string explain(std::string message) const;
    /// Gives nothing for a global that exists, and otherwise some advice, which may be empty.
    std::optional<std::string> advise_on_global(std::string_view name) const;

    Sandbox sandbox;
    const Content& content;
    std::optional<ScriptScene> scene;
    bool may_act = true;
    bool in_brain = false;
    std::vector<Handler> handlers;
    std::vector<std::string> loaded_files;
    std::vector<Mention>* mentions = nullptr;  ///< If this is set, loading adds to it.
    TestRun* test = nullptr;                   ///< This is null in a pack's rules.

private:
    void compile(const std::string& path);
    void run_or_throw(const std::function<void()>& body);

    const Pack& pack_;
    int modules_ = LUA_NOREF;
    std::deque<std::string> names_;
    std::map<std::string_view, std::uint32_t> numbers_;
    std::size_t lasting_names_ = 0;
};

}  // namespace sortie::script
