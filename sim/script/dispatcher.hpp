#pragma once

#include "sim/script/call.hpp"

namespace sortie::script {

inline constexpr Steps handler_budget = 1'000'000;
inline constexpr Steps tick_budget = 10'000'000;

/// Calls handlers within their budgets, and reports those that fail.
class Dispatcher {
public:
    explicit Dispatcher(Runtime& runtime);

    void begin_tick() { tick_steps_ = tick_budget; }
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): a tick has begun.
    const ScriptScene& scene() const { return runtime_.scene.value(); }

    /// Gives the indices of the event's handlers.
    std::span<const std::size_t> handlers_of(Event event) const {
        return by_event_.at(to_number(event));
    }
    const Handler& handler(std::size_t index) const { return runtime_.handlers[index]; }
    bool wants(Event event) const { return !handlers_of(event).empty(); }

    /// Calls each handler of the event that has this name for its filter, or none. `push` pushes
    /// the arguments.
    template <class Push>
    void emit(Event event, std::string_view name, const Push& push) {
        emit(event, name, push, [](Call& /*call*/) {});
    }
    /// After each handler that ends well, `read` finds its first argument at index 1, and its
    /// result at index 2.
    template <class Push, class Read>
    void emit(Event event, std::string_view name, const Push& push, const Read& read) {
        for (const std::size_t index : handlers_of(event)) {
            const std::string& filter = handler(index).filter;
            if (filter.empty() || filter == name) invoke(index, std::cref(push), std::cref(read));
        }
    }

    using Step = std::function<void(Call&)>;
    void invoke(std::size_t index, const Step& push, const Step& read);

private:
    void report(const Handler& handler, const Failure& failure);

    Runtime& runtime_;
    std::array<std::vector<std::size_t>, enum_names<Event>.size()> by_event_;
    Steps tick_steps_ = tick_budget;
};

/// Raises the events that belong to one moment of the tick.
void raise_events(Dispatcher& dispatcher, ScriptPoint point);

/// Raises `enter` and `exit` for the zones that some handler watches.
void raise_zone_events(Dispatcher& dispatcher);

}  // namespace sortie::script
