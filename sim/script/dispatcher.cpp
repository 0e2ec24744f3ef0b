#include "sim/script/dispatcher.hpp"

#include "shared/core/text.hpp"

namespace sortie::script {

namespace {

/// The tick pays this much for any call, since its first thousand instructions go uncounted.
constexpr Steps least_call_cost = 100;
/// A handler's budget is halved each time in a row that it is spent, up to this many times. An
/// endless loop then takes little from the other matches of its server.
constexpr std::uint8_t most_halvings = 6;
constexpr std::size_t most_errors_told_in_a_tick = 16;

}  // namespace

Dispatcher::Dispatcher(Runtime& runtime) : runtime_(runtime) {
    for (std::size_t index = 0; index < runtime.handlers.size(); ++index)
        by_event_.at(to_number(runtime.handlers[index].event)).push_back(index);
}

void Dispatcher::invoke(std::size_t index, const Step& push, const Step& read) {
    const Handler& called = handler(index);
    if (tick_steps_ <= 0) {
        report(called, {fmt::format("the scripts have spent the {} instructions of this tick",
                                    tick_budget)});
        return;
    }
    std::vector<std::uint8_t>& overruns = scene().world.scripts.overruns;
    const std::uint8_t halvings =
        index < overruns.size() ? std::min(overruns[index], most_halvings) : 0;
    const HandlerObserver* observer = scene().observer;
    const bool observed = observer != nullptr && *observer;
    if (observed) (*observer)(called.label, false);

    std::optional<Failure> failure;
    try {
        failure = runtime_.sandbox.protect(handler_budget >> halvings, [&] {
            Call call{runtime_};
            call.binding = "the handler's result";
            lua_pushnil(call.lua);
            lua_rawgeti(call.lua, LUA_REGISTRYINDEX, called.function);
            push(call);
            if (lua_gettop(call.lua) > 2) lua_copy(call.lua, 3, 1);
            lua_call(call.lua, lua_gettop(call.lua) - 2, 1);
            read(call);
        });
    } catch (const InputError& error) {
        throw InputError{"{}: {}", called.label, error.what()};
    }
    if (observed) (*observer)(called.label, true);

    tick_steps_ -= least_call_cost + runtime_.sandbox.spent();
    const bool overran = failure && failure->over_budget;
    if (overran || halvings > 0) {
        overruns.resize(std::max(overruns.size(), index + 1));
        overruns[index] = overran ? halvings + 1 : 0;
    }
    if (failure) report(called, *failure);
}

void Dispatcher::report(const Handler& handler, const Failure& failure) {
    ++scene().world.score.script_errors;
    EventList<ScriptError>& errors = scene().events.script_error;
    if (errors.size() == most_errors_told_in_a_tick) return;
    const auto& [file, line] = handler.location;
    errors.push_back({handler.label,
                      is_located(failure.message)
                          ? runtime_.explain(failure.message)
                          : printable(fmt::format("{}:{}: {}", file, line, failure.message)),
                      failure.traceback});
}

}  // namespace sortie::script
