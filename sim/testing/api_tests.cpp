#include "sim/game_view.hpp"
#include "sim/script/call.hpp"
#include "sim/testing/pack_tests.hpp"
#include "sim/testing/test_run.hpp"

namespace sortie::script {

namespace {

TestRun& run_of(const Call& call) {
    return *call.runtime.test;
}

void add_test(Call& call) {
    const int function = lua_istable(call.lua, 2) ? 3 : 2;
    if (!lua_isfunction(call.lua, function)) call.refuse(function, "a function");
    call.runtime.add_handler(function, Event::test, call.text(1), "test");
    function == 3 ? lua_pushvalue(call.lua, 2) : lua_pushnil(call.lua);
    run_of(call).setups.push_back(luaL_ref(call.lua, LUA_REGISTRYINDEX));
}

std::vector<std::string> params_at(const Call& call, int index) {
    const Catalogue<VariableDef>& variables = call.content.variable;
    const std::vector<std::string_view> names{variables.names.begin(), variables.names.end()};
    const int first = call.options(index, names);
    std::vector<std::string> params;
    for (int i = 0; i < std::ssize(names); ++i) {
        const ValueType type = variables.definitions[i].holds.value;
        if (call.has(first + i))
            params.push_back(fmt::format("{}={}", names[i],
                                         to_text(call.value(first + i, type, names[i]), type)));
    }
    return params;
}

void take_seat(Call& call, CommandKind kind, std::string_view name, int loadout) {
    const std::vector<Seat>& seats = call.world().seats.list;
    const auto free = std::ranges::find(seats, Control::empty, &Seat::control);
    if (free == seats.end()) throw InputError{"all {} seats are taken", seats.size()};
    const auto seat = static_cast<std::uint8_t>(free - seats.begin());
    Command command{.kind = kind, .seat = seat, .name = to_bytes(as_bytes(name))};
    if (call.has(loadout))
        command.choice =
            MaybeId<LoadoutDef>::of(call.def(loadout, call.content.loadout, "loadout")).raw;

    TestRun& run = run_of(call);
    run.commands.push_back(command);
    run.inboxes[seat] = {};
    if (kind == CommandKind::join) run.controls[seat] = {};
    run.run(1);
    call.push_player(call.world().roster.key_of(call.world().seats.list[seat].record));
}

std::uint8_t seat_number(const Call& call) {
    const Seat* seat = seat_of(call.handle(1, Class::Player).id, call.world());
    if (seat == nullptr) throw InputError{"this player has left"};
    return static_cast<std::uint8_t>(seat - call.world().seats.list.data());
}

void leave_seat(Call& call) {
    const std::uint8_t seat = seat_number(call);
    TestRun& run = run_of(call);
    run.commands.push_back({CommandKind::leave, seat});
    run.controls.erase(seat);
    run.run(1);
}

TestRun::Controls& controls_at(const Call& call) {
    const auto found = run_of(call).controls.find(seat_number(call));
    if (found == run_of(call).controls.end()) throw InputError{"autoplay plays for itself"};
    return found->second;
}

void hold_controls(Call& call) {
    std::vector<std::string_view> keys{"move", "look", "weapon", "fire", "jump"};
    keys.insert(keys.end(), field_names<Buttons>.begin(), field_names<Buttons>.end());
    keys.insert(keys.end(), call.content.button.names.begin(), call.content.button.names.end());
    int key = call.options(2, keys);
    const Input before = controls_at(call).input;
    TestRun::Controls held{
        {.sequence = before.sequence, .aim = before.aim, .weapon = before.weapon}};

    const Vec3 move = call.has(key) ? limited(flat(call.position(key)), 1) * 127 : Vec3{};
    held.input.move_x = static_cast<std::int8_t>(math::round_to_int(move.x));
    held.input.move_z = static_cast<std::int8_t>(math::round_to_int(move.z));
    if (const auto target = call.handle(++key); target && target->type == Class::Entity) {
        held.watched = call.entity(key);
    } else if (call.has(key)) {
        const Identity& agent = call.agent(1);
        const Vec3 eye =
            call.content.agent[agent.def].body.eye(call.world().bodies.at(agent.entity));
        held.input.aim = Aim::along(call.position(key) - eye);
    }
    if (call.has(++key))
        held.input.weapon = static_cast<std::uint8_t>(call.number(key, 1, max_slots) - 1);
    held.input.fire = call.flag(++key);
    held.input.jump = call.flag(++key);
    for_each_field<Buttons>([&](std::string_view /*name*/, auto button) {
        held.input.buttons.*button = call.flag(++key);
    });
    for (std::size_t button = 0; button < call.content.button.names.size(); ++button)
        held.input.pack_buttons |= (call.flag(++key) ? 1U : 0U) << button;
    controls_at(call) = held;
}

void post_message(Call& call) {
    controls_at(call);
    const DefId<MessageDef> id = call.def(2, call.content.message, "message");
    const MessageDef& def = call.content.message[id];
    if (def.from != Sender::client) throw InputError{"no client can send '{}'", call.text(2)};
    run_of(call).commands.push_back({.kind = CommandKind::message,
                                     .seat = seat_number(call),
                                     .choice = MaybeId<MessageDef>::of(id).raw,
                                     .payload = payload_from(call, 3, def)});
    run_of(call).run(1);
}

void list_received(Call& call) {
    const DefId<MessageDef> id = call.def(2, call.content.message, "message");
    call.push_table();
    lua_Integer count = 0;
    for (const GameMessage& message : run_of(call).inboxes[seat_number(call)]) {
        if (message.def != id) continue;
        push_payload(call, call.content.message[id], message.payload);
        lua_rawseti(call.lua, -2, ++count);
    }
}

void is_shown(Call& call) {
    const VariableDef& def = call.content.variable[call.def(2, call.content.variable, "variable")];
    const RecordKey viewer = call.handle(1, Class::Player).id;
    const std::optional<Handle> owner = call.handle(3);
    const bool of_entity = owner && owner->type == Class::Entity;
    call.push(def.is_shown(of_entity ? owner_of_entity(call.entity(3), call.world()) == viewer
                                     : !call.has(3) || call.handle(3, Class::Player).id == viewer));
}

Ticks ticks_at(const Call& call, int index) {
    call.number(index, 0, TestRun::longest_seconds);
    return std::max(math::round_to_int(call.number(index) * call.content.match.tick_rate), 1);
}

void run_until(Call& call) {
    if (!lua_isfunction(call.lua, 1)) call.refuse(1, "a function");
    const auto done = [&] {
        call.runtime.may_act = false;
        lua_pushvalue(call.lua, 1);
        lua_call(call.lua, 0, 1);
        call.runtime.may_act = true;
        const bool holds = lua_toboolean(call.lua, -1) != 0;
        lua_pop(call.lua, 1);
        return holds;
    };
    if (!run_of(call).run(ticks_at(call, 2), done))
        throw InputError{"this had still not happened after {} s", call.number(2)};
}

std::string shown_value(const Call& call, int index) {
    luaL_tolstring(call.lua, index, nullptr);
    const std::string_view text = text_at(call.lua, -1).substr(0, 200);
    return lua_type(call.lua, index) == LUA_TSTRING ? fmt::format("'{}'", text) : std::string{text};
}

bool is_as_expected(const Call& call) {
    if (!call.has(3)) return lua_compare(call.lua, 1, 2, LUA_OPEQ) != 0;
    if (lua_type(call.lua, 2) == LUA_TNUMBER)
        return std::abs(call.number(1) - call.number(2)) <= call.number(3);
    return distance(call.position(1), call.position(2)) <= call.number(3);
}

void expect_value(Call& call) {
    if (call.arguments < 2) {
        if (lua_toboolean(call.lua, 1) == 0)
            throw InputError{"expected this to be true, but it was {}", shown_value(call, 1)};
    } else if (!is_as_expected(call)) {
        throw InputError{"expected {}{}, but got {}", shown_value(call, 2),
                         call.has(3) ? fmt::format(" to within {}", call.number(3)) : "",
                         shown_value(call, 1)};
    }
}

}  // namespace

void begin_test(Call& call, int setup) {
    const Content& content = call.content;
    call.binding = "test";
    const int first = call.options(
        setup, std::array<std::string_view, 5>{"level", "difficulty", "seed", "seats", "params"});
    const LevelId level = call.has(first) ? LevelId::of(call.def(first, content.level, "level"))
                                          : run_of(call).first_stage().id;
    MatchSetup match;
    if (call.has(first + 1))
        match.difficulty =
            MaybeId<DifficultyDef>::of(call.def(first + 1, content.difficulty, "difficulty"));
    if (call.has(first + 2)) match.seed = static_cast<std::uint64_t>(call.integer(first + 2));
    if (call.has(first + 3)) match.seats = static_cast<int>(call.number(first + 3, 1, max_seats));
    match.params = params_at(call, first + 4);
    run_of(call).begin(level, match);
}

std::span<const Binding> test_bindings() {
    using enum Access;
    static const std::vector<Binding> bindings{
        {"test",
         "(name: string, setup?: { level?: string, difficulty?: string, seed?: integer, seats?: "
         "integer, params?: table }, body: fun())",
         loading, "Declares a test, which has a new match of its own.", &add_test},
        {"join", "(name: string, loadout?: string): Player", acting,
         "Seats a player, and runs a tick, in which their agent appears.",
         [](Call& call) { take_seat(call, CommandKind::join, call.text(1), 2); }},
        {"autoplay", "(loadout?: string): Player", acting, "Does the same for autoplay.",
         [](Call& call) { take_seat(call, CommandKind::autoplay, "", 1); }},
        {"run", "(seconds: number)", acting,
         "Runs the match, for at least a tick. It is saved and loaded first. An error in the rules "
         "fails the test.",
         [](Call& call) { run_of(call).run(ticks_at(call, 1)); }},
        {"run_until", "(done: (fun(): any), seconds: number)", acting,
         "Runs until `done` returns true, and fails the test if that takes longer.", &run_until},
        {"expect", "(actual: any, expected?: any, within?: number)", always,
         "Fails the test unless the two are equal, or that near each other. Given one value, that "
         "must be true.",
         &expect_value},
        {"Player:input",
         "(held?: { move?: Place, look?: Place, weapon?: integer, [string]: boolean })", acting,
         "Holds these controls until the next call. `move` is a direction, and `look` follows an "
         "entity. The buttons are `fire`, `jump`, `use`, `sprint` and the rest, with the pack's "
         "own.",
         &hold_controls},
        {"Player:post", "(message: string, fields?: table)", acting,
         "Sends a message as their client would, and runs a tick.", &post_message},
        {"Player:leave", "()", acting, "Gives up their seat, and runs a tick.", &leave_seat},
        {"Player:received", "(message: string): table[]", reading,
         "Lists the fields of each such message among the last 256 that they were sent.",
         &list_received},
        {"Player:is_shown", "(variable: string, of?: Player|Entity): boolean", reading,
         "Tells whether their client is sent that variable: the match's, their own, or another's.",
         &is_shown},
    };
    return bindings;
}

}  // namespace sortie::script
