#include "sim/script/call.hpp"

#include "shared/core/text.hpp"
#include "sim/mode/script_actions.hpp"
#include "sim/script/freeze.hpp"

namespace sortie::script {

namespace {

std::string describe_value(const Call& call, int index) {
    if (const std::optional<Handle> handle = call.handle(index))
        return fmt::format("a value of the class {}", name_of(handle->type));
    switch (lua_type(call.lua, index)) {
        case LUA_TNONE:
        case LUA_TNIL: return "nil";
        case LUA_TSTRING:
            return fmt::format("the text '{}'", text_at(call.lua, index).substr(0, 40));
        case LUA_TUSERDATA: return "a position";
        case LUA_TNUMBER: {
            const double number = lua_tonumber(call.lua, index);
            return std::isnan(number) ? "NaN" : fmt::to_string(number);
        }
        default: return fmt::format("a {}", luaL_typename(call.lua, index));
    }
}

std::optional<Vec3> position_in_table(const Call& call, int index) {
    std::array<float, 3> axes{};
    constexpr std::array names{"x", "y", "z"};
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        if (lua_getfield(call.lua, index, names.at(axis)) == LUA_TNIL) {
            lua_pop(call.lua, 1);
            lua_geti(call.lua, index, static_cast<lua_Integer>(axis) + 1);
        }
        const bool is_number = lua_type(call.lua, -1) == LUA_TNUMBER;
        const double coordinate = lua_tonumber(call.lua, -1);
        lua_pop(call.lua, 1);
        if (!is_number || !(std::abs(coordinate) <= max_script_coordinate)) return std::nullopt;
        axes.at(axis) = static_cast<float>(coordinate);
    }
    return Vec3{axes[0], axes[1], axes[2]};
}

std::optional<Vec3> any_position(const Call& call, int index) {
    if (const Vec3* position = position_at(call.lua, index)) return *position;
    if (lua_istable(call.lua, index)) return position_in_table(call, lua_absindex(call.lua, index));
    const std::optional<Handle> handle = call.handle(index);
    if (!handle) return std::nullopt;
    switch (handle->type) {
        case Class::Entity:
        case Class::Player: return position_of(call.entity(index), call.world());
        case Class::Zone:
        case Class::Marker:
        case Class::Encounter: return call.stage().markers[marker_of(call, *handle)].position;
        default: return std::nullopt;
    }
}

}  // namespace

const Vec3* position_at(lua_State* lua, int index) {
    // Scripts can hold no other kind of full userdata.
    return lua_type(lua, index) == LUA_TUSERDATA
               ? static_cast<const Vec3*>(lua_touserdata(lua, index))
               : nullptr;
}

const ScriptScene& Call::scene() const {
    if (!runtime.scene)
        throw InputError{"{} needs a match, and there is none while scripts load; move it into {}",
                         binding,
                         runtime.test ? "a test" : "a handler, such as on(\"start\", ...)"};
    return *runtime.scene;
}

void Call::require(Access access) const {
    if (access == Access::loading && !runtime.sandbox.loading)
        throw InputError{"{} works only as the scripts load, and not in a handler", binding};
    if (access == Access::reading || access == Access::acting) scene();
    if (access == Access::acting && !runtime.may_act)
        throw InputError{"{} would change the match, and this function may only read it", binding};
}

void Call::refuse(int index, std::string_view expected) const {
    throw InputError{"{} needs {}, but was given {}", binding, expected,
                     describe_value(*this, index)};
}

bool Call::flag(int index) const {
    if (has(index) && !lua_isboolean(lua, index)) refuse(index, "true or false");
    return lua_toboolean(lua, index) != 0;
}

std::int64_t Call::integer(int index) const {
    int exact = 0;
    const lua_Integer whole = lua_tointegerx(lua, index, &exact);
    if (lua_type(lua, index) != LUA_TNUMBER || exact == 0) refuse(index, "an integer");
    return whole;
}

double Call::number(int index) const {
    const double given = lua_tonumber(lua, index);
    if (lua_type(lua, index) != LUA_TNUMBER || !std::isfinite(given))
        refuse(index, "a finite number");
    return given;
}

float Call::number(int index, float least, float most) const {
    const double given = number(index);
    if (given < least || given > most)
        refuse(index, fmt::format("a number from {} to {}", least, most));
    return static_cast<float>(given);
}

std::string_view Call::text(int index) const {
    if (lua_type(lua, index) != LUA_TSTRING) refuse(index, "a name in quotes");
    return text_at(lua, index);
}

Vec3 Call::position(int index) const {
    const std::optional<Vec3> found = any_position(*this, index);
    if (!found || !Box{{}, {}}.grown(max_script_coordinate).contains(*found))
        refuse(index, fmt::format("a position within {} m of the origin", max_script_coordinate));
    return *found;
}

std::optional<Handle> Call::handle(int index) const {
    if (!lua_islightuserdata(lua, index)) return std::nullopt;
    const auto bits = std::bit_cast<std::uint64_t>(lua_touserdata(lua, index));
    return Handle{static_cast<Class>(bits >> 48U), static_cast<std::uint32_t>(bits),
                  static_cast<std::uint16_t>(bits >> 32U)};
}

Handle Call::handle(int index, Class type) const {
    const std::optional<Handle> found = handle(index);
    if (found && found->type == type) return *found;
    const bool is_self = index == 1 && binding.find(':') != std::string_view::npos;
    refuse(index, fmt::format("a value of the class {}{}", name_of(type),
                              is_self ? " before a colon" : ""));
}

EntityId Call::entity(int index) const {
    if (const auto given = handle(index); given && given->type == Class::Player) {
        const Seat* seat = seat_of(given->id, world());
        if (seat == nullptr || !seat->agent)
            throw InputError{
                "{} was given a player who has no agent now; check their 'agent' first", binding};
        return seat->agent;
    }
    const EntityId id{handle(index, Class::Entity).id};
    if (!position_of(id, world()))
        throw InputError{"{} was given an entity that is gone; check its 'alive' first", binding};
    return id;
}

const Identity& Call::agent(int index) const {
    const EntityId id = entity(index);
    const Identity* found = world().agents.find(id);
    if (found == nullptr)
        throw InputError{"{} needs an agent, and '{}' is not one", binding,
                         definition_of(id, world(), content)};
    return *found;
}

PlayerRecord& Call::player(int index) const {
    PlayerRecord* record = world().roster.find(handle(index, Class::Player).id);
    if (record == nullptr) throw InputError{"{} was given a player who is long gone", binding};
    return *record;
}

Datum Call::datum(int index, DatumType type, bool& fits) const {
    const int given = lua_type(lua, index);
    switch (type) {
        case DatumType::bool_: fits = given == LUA_TBOOLEAN; return {lua_toboolean(lua, index)};
        case DatumType::integer: {
            int exact = 0;
            const lua_Integer whole = lua_tointegerx(lua, index, &exact);
            fits = given == LUA_TNUMBER && exact != 0;
            return {whole};
        }
        case DatumType::number:
            fits = given == LUA_TNUMBER;
            return {.number = lua_tonumber(lua, index)};
        case DatumType::text:
            fits = given == LUA_TSTRING && text_at(lua, index).size() <= max_text_bytes;
            if (!fits) return {};
            charge(std::ssize(text_at(lua, index)) / 4);
            return {.text = to_bytes(as_bytes(text_at(lua, index)))};
        case DatumType::entity: {
            const std::optional<Handle> entity = handle(index);
            fits = entity ? entity->type == Class::Entity : !has(index);
            return {.entity = {entity ? entity->id : 0}};
        }
        case DatumType::position: break;
    }
    const std::optional<Vec3> place = any_position(*this, index);
    fits = place.has_value();
    return {.position = place.value_or(Vec3{})};
}

ScriptValue Call::value(int index, ValueType type, std::string_view name) const {
    ScriptValue items;
    const auto add = [&](int item) {
        bool fits = false;
        const ScriptValue one{datum(item, type.type, fits)};
        if (!fits || !ValueType{type.type}.admits(one))
            throw InputError{"'{}' must be {}, but was given {}", name, type.describe(),
                             describe_value(*this, item)};
        items.push_back(one.front());
    };
    if (type.list == 0) {
        add(index);
        return items;
    }
    const std::optional<Handle> list = handle(index);
    if (list ? list->type != Class::List : !lua_istable(lua, index))
        throw InputError{"'{}' must be {}, but was given {}", name, type.describe(),
                         describe_value(*this, index)};
    const lua_Integer count = luaL_len(lua, index);
    if (std::cmp_greater(count, type.list))
        throw InputError{"'{}' must be {}, but was given {}", name, type.describe(), count};
    charge(4 * std::max<Steps>(count, 0));
    for (lua_Integer item = 1; item <= count; ++item, lua_pop(lua, 1)) {
        lua_geti(lua, index, item);
        add(-1);
    }
    return items;
}

int Call::options(int index, std::span<const std::string_view> keys) const {
    if (has(index) && !lua_istable(lua, index)) refuse(index, "a table");
    luaL_checkstack(lua, static_cast<int>(keys.size()) + LUA_MINSTACK, nullptr);
    has(index) ? lua_pushvalue(lua, index) : lua_newtable(lua);
    const int table = lua_gettop(lua);
    open_frozen(lua, table);
    // Of several unknown keys the least is named, since their order is not deterministic.
    std::optional<std::string_view> unknown;
    Steps count = 0;
    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1), ++count) {
        const std::string_view key = lua_type(lua, -2) == LUA_TSTRING ? text_at(lua, -2) : "";
        if (std::ranges::count(keys, key) == 0) unknown = std::min(key, unknown.value_or(key));
    }
    charge(4 * count);
    if (unknown)
        throw InputError{"{} takes no key '{}'; {}", binding, unknown->substr(0, 40),
                         suggest(*unknown, keys)};
    for (const std::string_view key : keys) {
        push(key);
        lua_rawget(lua, table);
    }
    return table + 1;
}

void Call::push(Vec3 value) const {
    new (lua_newuserdatauv(lua, sizeof value, 0)) Vec3{value};
    luaL_setmetatable(lua, position_metatable);
}

void Call::push(Handle value) const {
    const std::uint64_t bits =
        std::uint64_t{to_number(value.type)} << 48U | std::uint64_t{value.detail} << 32U | value.id;
    lua_pushlightuserdata(lua, std::bit_cast<void*>(bits));
}

void Call::push(EntityId value) const {
    position_of(value, world()) ? push(Handle{Class::Entity, value.raw}) : lua_pushnil(lua);
}

void Call::push_player(RecordKey key) const {
    world().roster.find(key) ? push(Handle{Class::Player, key}) : lua_pushnil(lua);
}

void Call::push(const Datum& datum, DatumType type) const {
    switch (type) {
        case DatumType::bool_: push(datum.integer != 0); break;
        case DatumType::integer: push(datum.integer); break;
        case DatumType::number: push(datum.number); break;
        case DatumType::text: push(as_text(datum.text)); break;
        case DatumType::position: push(datum.position); break;
        case DatumType::entity:
            datum.entity ? push(Handle{Class::Entity, datum.entity.raw}) : lua_pushnil(lua);
            break;
    }
}

void Call::push(const ScriptValue& value, ValueType type) const {
    if (type.list == 0) {
        push(value.at(0), type.type);
        return;
    }
    push_table();
    lua_Integer index = 0;
    for (const Datum& datum : value) {
        push(datum, type.type);
        lua_rawseti(lua, -2, ++index);
    }
}

}  // namespace sortie::script
