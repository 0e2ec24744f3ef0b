#include "shared/core/text.hpp"
#include "sim/script/call.hpp"

namespace sortie::script {

namespace {

const std::string& timer_name(const Call& call) {
    return call.runtime.name_of(call.handle(1, Class::Timer).id);
}

void make_timer(Call& call) {
    if (call.has(2)) throw InputError{"timer takes only a name; write timer(name):start(seconds)"};
    const std::string_view name = call.text(1);
    if (name.empty() || name.size() > GameScriptState::longest_timer_name ||
        printable(name) != name)
        throw InputError{"a timer's name is 1 to {} bytes of plain text",
                         GameScriptState::longest_timer_name};
    call.push(Handle{Class::Timer, call.runtime.intern(name)});
}

const Timer* running_timer(const Call& call) {
    call.charge(std::ssize(call.world().scripts.timers) / 4);
    return call.world().scripts.find_timer(timer_name(call));
}

void stop_timer(Call& call) {
    std::vector<Timer>& timers = call.world().scripts.timers;
    if (const Timer* timer = running_timer(call))
        timers.erase(timers.begin() + (timer - timers.data()));
}

void start_timer(Call& call) {
    call.handle(1, Class::Timer);
    call.number(2, 0, 1e6F);
    const Ticks ticks = math::round_to_int(call.number(2) * call.content.match.tick_rate);
    stop_timer(call);
    std::vector<Timer>& timers = call.world().scripts.timers;
    if (timers.size() == GameScriptState::most_timers)
        throw InputError{"at most {} timers may run at once", GameScriptState::most_timers};
    timers.push_back({to_bytes(as_bytes(timer_name(call))), call.world().now + std::max(ticks, 1)});
}

void time_left(Call& call) {
    const Timer* timer = running_timer(call);
    call.push(static_cast<double>(timer ? timer->due - call.world().now : 0) /
              call.content.match.tick_rate);
}

DefId<ObjectiveDef> objective_id(const Call& call) {
    return {static_cast<std::uint16_t>(call.handle(1, Class::Objective).id)};
}

ObjectiveView* shown_objective(const Call& call) {
    std::vector<ObjectiveView>& shown = call.world().scripts.objectives;
    const auto found = std::ranges::find(shown, objective_id(call), &ObjectiveView::def);
    return found == shown.end() ? nullptr : &*found;
}

ObjectiveView& show_objective(const Call& call) {
    if (ObjectiveView* objective = shown_objective(call)) return *objective;
    std::vector<ObjectiveView>& shown = call.world().scripts.objectives;
    if (shown.size() == GameScriptState::most_objectives)
        throw InputError{"at most {} objectives may be shown at once; hide one",
                         GameScriptState::most_objectives};
    call.events().mark(CueKind::objective, {}, {});
    return shown.emplace_back(ObjectiveView{objective_id(call)});
}

template <ObjectiveState State>
void set_objective_state(Call& call) {
    if (std::exchange(show_objective(call).state, State) != State)
        call.events().mark(CueKind::objective, {}, {});
}

void set_progress(Call& call) {
    const float total = call.has(3) ? call.number(3, 0, 1e9F) : 1;
    const double done = std::clamp<double>(call.number(2), 0, total);
    ObjectiveView& objective = show_objective(call);
    objective.done = static_cast<float>(done);
    objective.total = total;
}

void lead_to(Call& call) {
    const auto task = call.choice<ObjectiveTask>(2, "task");
    const std::optional<Handle> target = call.handle(3);
    const bool needs_entity = task >= ObjectiveTask::use;
    const bool has_entity =
        target && (target->type == Class::Entity || target->type == Class::Player);
    const EntityId subject = needs_entity || has_entity ? call.entity(3) : EntityId{};
    if (task == ObjectiveTask::carry && !call.world().props.contains(subject))
        throw InputError{"only a prop can be carried"};

    const int place = task == ObjectiveTask::carry ? 4 : 3;
    const Vec3 position = task == ObjectiveTask::none ? Vec3{} : call.position(place);
    float radius = task == ObjectiveTask::escort ? 5 : 2;
    if (const auto zone = call.handle(place); zone && zone->type == Class::Zone)
        radius = Zone::of(call.stage().markers[marker_of(call, *zone)]).radius;

    ObjectiveView& objective = show_objective(call);
    objective.task = task;
    objective.subject = subject;
    objective.position = Point::of(position);
    objective.radius = Fixed<8>::of(std::max(radius, 0.5F));
}

template <float ObjectiveView::* Part>
void read_progress(Call& call) {
    const ObjectiveView* objective = shown_objective(call);
    call.push(objective ? objective->*Part : 0);
}

}  // namespace

std::span<const Binding> objective_bindings() {
    using enum Access;
    static const std::vector<Binding> bindings{
        {"timer", "(name: string): Timer", always,
         "Gives the timer of that name, which needs no declaration. Timers end with their level.",
         &make_timer},
        {"Timer:start", "(seconds: number)", acting, "Starts it, or starts it anew.", &start_timer},
        {"Timer:stop", "()", acting, "Stops it, with no event.", &stop_timer},
        {"Timer.name", "string", always, "This is its name.",
         [](Call& call) { call.push(timer_name(call)); }},
        {"Timer.running", "boolean", reading, "It has been started, and has not run out.",
         [](Call& call) { call.push(running_timer(call) != nullptr); }},
        {"Timer.left", "number", reading, "It has this many seconds to run.", &time_left},

        {"objective", "(name: string): Objective", always,
         "Gives one of the pack's objectives. Clients are shown it from its first change until its "
         "level ends, with the countdown of any timer of the same name.",
         [](Call& call) {
             call.push(
                 Handle{Class::Objective, call.def(1, call.content.objective, "objective").raw});
         }},
        {"Objective:show", "()", acting, "Makes it active.",
         &set_objective_state<ObjectiveState::active>},
        {"Objective:complete", "()", acting, "Marks it done.",
         &set_objective_state<ObjectiveState::done>},
        {"Objective:fail", "()", acting, "Marks it failed.",
         &set_objective_state<ObjectiveState::failed>},
        {"Objective:hide", "()", acting, "Takes it off the list, and forgets its progress.",
         [](Call& call) {
             const DefId<ObjectiveDef> id = objective_id(call);
             std::erase_if(call.world().scripts.objectives,
                           [&](const ObjectiveView& shown) { return shown.def == id; });
         }},
        {"Objective:progress", "(done: number, total?: number)", acting,
         "Sets its progress, as in 2 of 3. With no total, it is a share of 1.", &set_progress},
        {"Objective:lead",
         "(task: 'go'|'hold'|'use'|'destroy'|'carry'|'escort'|'none', target?: Place, to?: Place)",
         acting,
         "Says what to do. The waypoint, autoplay and bots follow the first active objective that "
         "has a task. `carry` takes a prop, and where `to`.",
         &lead_to},
        {"Objective.state", "'hidden'|'active'|'done'|'failed'", reading, "This is how it stands.",
         [](Call& call) {
             const ObjectiveView* objective = shown_objective(call);
             call.push(objective ? name_of(objective->state) : "hidden");
         }},
        {"Objective.done", "number", reading, "This is its progress.",
         &read_progress<&ObjectiveView::done>},
        {"Objective.total", "number", reading, "Its progress is out of this.",
         &read_progress<&ObjectiveView::total>},
    };
    return bindings;
}

}  // namespace sortie::script
