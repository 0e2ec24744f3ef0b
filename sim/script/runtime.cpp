#include "sim/script/runtime.hpp"

#include "shared/core/text.hpp"
#include "sim/script/call.hpp"
#include "sim/script/freeze.hpp"
#include "sim/script/standard_library.hpp"

namespace sortie::script {

namespace {

/// Only its address matters, as a key in the registry.
const char runtime_key = 0;

constexpr std::array<std::string_view, 10> withheld_globals{
    "collectgarbage", "coroutine", "debug",      "dofile", "io",
    "load",           "loadfile",  "loadstring", "os",     "package"};

}  // namespace

Runtime::Runtime(const Content& game, const Pack& files, std::span<const BindingGroup> groups)
    : content(game), pack_(files) {
    lua_State* lua = sandbox.lua();
    run_or_throw([&] {
        lua_pushlightuserdata(lua, this);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, &runtime_key);
        open_standard_library(lua);
        install_bindings(*this, groups);
        lua_newtable(lua);
        modules_ = luaL_ref(lua, LUA_REGISTRYINDEX);
    });
}

Runtime& Runtime::of(lua_State* lua) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &runtime_key);
    auto* runtime = static_cast<Runtime*>(lua_touserdata(lua, -1));
    lua_pop(lua, 1);
    return *runtime;
}

void Runtime::run_or_throw(const std::function<void()>& body) {
    if (const std::optional<Failure> failure = sandbox.protect(loading_budget, body))
        throw InputError{"{}", explain(failure->message)};
}

void Runtime::compile(const std::string& path) {
    const auto file = pack_.find(path);
    if (file == pack_.end() || !is_lua(path)) {
        std::vector<std::string_view> scripts;
        for (const auto& [other, contents] : pack_) {
            if (is_lua(other)) scripts.emplace_back(other);
        }
        throw InputError{"the pack has no script '{}'; {}", path, suggest(path, scripts)};
    }
    const std::string_view source = as_text(file->second);
    if (source.starts_with(LUA_SIGNATURE))
        throw InputError{"{}:1: this is compiled Lua; give its source instead", path};
    lua_State* lua = sandbox.lua();
    sandbox.charge(std::ssize(source));
    if (luaL_loadbufferx(lua, source.data(), source.size(), ("@" + path).c_str(), "t") == LUA_OK)
        return;
    // Lua names no file if the source nests too deeply.
    const std::string_view message = text_at(lua, -1);
    throw InputError{"{}{}", is_located(message) ? "" : path + ":1: ", message};
}

void Runtime::require(const std::string& path) {
    lua_State* lua = sandbox.lua();
    lua_rawgeti(lua, LUA_REGISTRYINDEX, modules_);
    if (lua_getfield(lua, -1, path.c_str()) != LUA_TNIL) return;
    lua_pop(lua, 1);
    compile(path);
    if (std::ranges::count(loaded_files, path) > 0)
        throw InputError{"'{}' is required again before it has finished loading", path};
    loaded_files.push_back(path);
    if (mentions) std::ranges::move(find_mentions(lua), std::back_inserter(*mentions));
    lua_call(lua, 0, 1);
    if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        lua_pushboolean(lua, 1);
    }
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, path.c_str());
}

void Runtime::load(std::span<const Name> files) {
    std::vector<std::string> syntax_errors;
    for (const Name& file : files) {
        if (const auto failure = sandbox.protect(loading_budget, [&] { compile(file.text); }))
            syntax_errors.push_back(failure->message);
    }
    if (!syntax_errors.empty()) throw InputError{syntax_errors};
    for (const Name& file : files) {
        try {
            run_or_throw([&] { require(file.text); });
        } catch (const InputError& error) {
            if (is_located(error.what())) throw;
            throw InputError{"{}: {}", file.text, error.what()};
        }
    }
}

void Runtime::freeze() {
    lua_State* lua = sandbox.lua();
    Faults faults;
    const auto refuse_state = [&] {
        for (const Mention& write : find_upvalue_writes(lua))
            faults.add(write.location,
                       fmt::format("'{}' cannot be changed once the scripts have loaded, as a save "
                                   "would lose it; declare a [variable] instead",
                                   write.name));
    };
    run_or_throw([&] {
        lua_newtable(lua);
        lua_pushglobaltable(lua);
        lua_rawseti(lua, -2, 0);
        // A script could take the library out of the globals, and still reach it through a string.
        push_text(lua, "");
        luaL_getmetafield(lua, -1, "__index");
        lua_rawseti(lua, -3, -1);
        lua_pop(lua, 1);
        for (const Handler& handler : handlers) {
            lua_rawgeti(lua, LUA_REGISTRYINDEX, handler.function);
            lua_rawseti(lua, -2, handler.function);
        }
        freeze_all(lua, refuse_state);
        luaL_unref(lua, LUA_REGISTRYINDEX, modules_);
        lua_gc(lua, LUA_GCCOLLECT);
    });
    faults.raise_if_any();
    sandbox.loading = false;
    lasting_names_ = names_.size();
}

Handler& Runtime::add_handler(int index, Event event, std::string_view filter,
                              std::string_view label) {
    lua_State* lua = sandbox.lua();
    if (handlers.size() == max_handlers)
        throw InputError{"scripts may have at most {} handlers", max_handlers};
    Handler handler;
    handler.event = event;
    handler.filter = filter;
    handler.location = sandbox.source_location();
    handler.label =
        printable(fmt::format("{}:{}: {}", handler.location.file, handler.location.line, label));
    lua_pushvalue(lua, index);
    handler.function = luaL_ref(lua, LUA_REGISTRYINDEX);
    return handlers.emplace_back(std::move(handler));
}

std::uint32_t Runtime::intern(std::string_view name) {
    if (const auto known = numbers_.find(name); known != numbers_.end()) return known->second;
    constexpr std::size_t longest_name = 128;
    constexpr Steps cost = 100;
    if (name.size() > longest_name)
        throw InputError{"a name may have at most {} bytes", longest_name};
    sandbox.charge(cost);
    const auto number = static_cast<std::uint32_t>(names_.size());
    numbers_.emplace(names_.emplace_back(name), number);
    return number;
}

void Runtime::forget_names() {
    for (; names_.size() > lasting_names_; names_.pop_back()) numbers_.erase(names_.back());
}

std::optional<std::string> Runtime::advise_on_global(std::string_view name) const {
    lua_State* lua = sandbox.lua();
    std::vector<std::string_view> globals;
    lua_pushglobaltable(lua);
    open_frozen(lua, -1);
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
        if (lua_type(lua, -2) == LUA_TSTRING) globals.push_back(text_at(lua, -2));
    }
    lua_pop(lua, 1);
    std::ranges::sort(globals);
    if (std::ranges::binary_search(globals, name)) return std::nullopt;
    if (std::ranges::binary_search(withheld_globals, name))
        return "; scripts have no files, processes, clock, coroutines or way to load code";
    const std::string advice = suggest(name, globals);
    return advice.starts_with("did") ? "; " + advice : "";
}

std::string Runtime::explain(std::string message) const {
    constexpr std::string_view sign = "a nil value (global '";
    const std::size_t found = message.find(sign);
    if (found == std::string::npos) return message;
    const std::string_view rest = std::string_view{message}.substr(found + sign.size());
    const std::string advice = advise_on_global(rest.substr(0, rest.find('\''))).value_or("");
    return std::move(message) + printable(advice);
}

}  // namespace sortie::script
