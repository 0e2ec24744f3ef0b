#include "sim/script/call.hpp"

namespace sortie::script {

namespace {

void check_filter(const Call& call, Event event, std::string_view name) {
    const Content& content = call.content;
    switch (event_specs()[to_number(event)].filter) {
        case Filter::none: throw InputError{"the event '{}' takes no name", name_of(event)};
        case Filter::level: content.level.require(name, "level"); break;
        case Filter::entity: index_of_name("definition", name, entity_definitions(content)); break;
        case Filter::projectile: content.projectile.require(name, "projectile"); break;
        case Filter::ability: content.ability.require(name, "ability"); break;
        case Filter::level_script: content.script.require(name, "level script"); break;
        case Filter::message:
            if (content.message[content.message.require(name, "message")].from != Sender::client)
                throw InputError{"no client can send '{}'; give it from = \"client\"", name};
            break;
        case Filter::timer:
        case Filter::marker: break;
    }
}

void add_function(const Call& call, int index, Event event, std::string_view filter,
                  std::string_view label, Ticks interval = 1) {
    if (!lua_isfunction(call.lua, index)) call.refuse(index, "a function");
    call.runtime.add_handler(index, event, filter, label).interval = interval;
}

void on_event(Call& call) {
    const auto event = static_cast<Event>(index_of_name(
        "event", call.text(1), std::span{enum_names<Event>}.first(event_specs().size())));
    if (lua_type(call.lua, 2) != LUA_TSTRING) {
        if (event == Event::message)
            throw InputError{R"x(say which message, as in on("message", "buy", f))x"};
        add_function(call, 2, event, "", fmt::format("on {}", name_of(event)));
        return;
    }
    const std::string name{call.text(2).substr(0, max_marker_text + 1)};
    check_filter(call, event, name);
    add_function(call, 3, event, name, fmt::format("on {} {}", name_of(event), name));
}

void on_interval(Call& call) {
    const float seconds = call.number(1, 0, 1e6F);
    const Ticks ticks = math::round_to_int(call.number(1) * call.content.match.tick_rate);
    add_function(call, 2, Event::tick, "", fmt::format("every {} s", seconds), std::max(ticks, 1));
}

void add_brain_function(Call& call) {
    const std::string name{call.text(1).substr(0, max_marker_text)};
    if (name.empty()) call.refuse(1, "a name");
    for (const Handler& other : call.runtime.handlers) {
        if (other.event == Event::brain && other.filter == name)
            throw InputError{"there is already a brain function '{}', at {}:{}", name,
                             other.location.file, other.location.line};
    }
    add_function(call, 2, Event::brain, name, "brain " + name);
}

}  // namespace

std::span<const Binding> handler_bindings() {
    static const std::vector<Binding> bindings{
        {"on", "(event: string, name?: string, handler: function)", Access::loading,
         "Calls the handler for each such event, or only for those with that name.", &on_event},
        {"every", "(seconds: number, handler: fun())", Access::loading,
         "Calls the handler at that interval, counted from the start of the match.", &on_interval},
        {"brain", "(name: string, f: fun(agent: Entity, target: Entity?): any)", Access::loading,
         "Names a function for a tree's `LuaCondition`, `LuaAction` or `LuaPosition`, or for an "
         "ability's consideration.",
         &add_brain_function},
    };
    return bindings;
}

}  // namespace sortie::script
