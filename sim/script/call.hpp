#pragma once

#include "shared/level/markers.hpp"
#include "shared/rules/names.hpp"
#include "sim/script/runtime.hpp"
#include "sim/stage.hpp"
#include "sim/world.hpp"

namespace sortie::script {

// NOLINTNEXTLINE(readability-identifier-naming): scripts know the classes by these names.
SORTIE_ENUM(Class, Position, Entity, Player, Zone, Marker, Encounter, Timer, Objective, Match,
            Variables, List);

/// A script's reference to something in the match. It is a light userdata, so it costs no memory,
/// cannot change, and is equal to any other for the same thing. A position alone is a full one.
struct Handle {
    Class type = Class::Entity;
    /// This is an entity's id, a player's key, a marker's index, a definition's id or a name's
    /// number.
    std::uint32_t id = 0;
    std::uint16_t detail = 0;  ///< Variables have their scope here, and a list its variable.
};

inline constexpr const char* position_metatable = "Position";

/// The arguments and the result of one call between Lua and the game. A reader throws InputError,
/// which names what was expected.
class Call {
public:
    explicit Call(Runtime& caller) : runtime(caller) {}

    World& world() const { return scene().world; }
    Events& events() const { return scene().events; }
    NavQuery& nav() const { return scene().nav; }
    const Stage& stage() const { return scene().stage; }
    /// Throws unless the scripts may do that now.
    void require(Access access) const;
    void charge(Steps steps) const { runtime.sandbox.charge(steps); }

    bool has(int index) const { return !lua_isnoneornil(lua, index); }
    bool flag(int index) const;
    std::int64_t integer(int index) const;
    double number(int index) const;
    float number(int index, float least, float most) const;
    std::string_view text(int index) const;
    /// Takes a position, a table of x, y and z, or anything that has a position.
    Vec3 position(int index) const;
    std::optional<Handle> handle(int index) const;
    Handle handle(int index, Class type) const;
    /// Takes an entity that is in the world, or a player who has an agent.
    EntityId entity(int index) const;
    const Identity& agent(int index) const;
    PlayerRecord& player(int index) const;
    ScriptValue value(int index, ValueType type, std::string_view name) const;
    template <class Def>
    DefId<Def> def(int index, const Catalogue<Def>& catalogue, std::string_view kind) const {
        return catalogue.require(text(index), kind);
    }
    template <class Enum>
    Enum choice(int index, std::string_view kind) const {
        return static_cast<Enum>(index_of_name(kind, text(index), enum_names<Enum>));
    }
    /// Pushes the values of an optional table, in the order of `keys`, and gives the index of the
    /// first. Any other key is refused.
    int options(int index, std::span<const std::string_view> keys) const;
    [[noreturn]] void refuse(int index, std::string_view expected) const;

    void push(bool value) const { lua_pushboolean(lua, value ? 1 : 0); }
    void push(std::integral auto value) const { lua_pushinteger(lua, value); }
    void push(std::floating_point auto value) const { lua_pushnumber(lua, value); }
    void push(std::string_view value) const { push_text(lua, value); }
    void push(const char* value) const { push_text(lua, value); }
    void push(Vec3 value) const;
    void push(Handle value) const;
    /// Pushes nil for one that is not in the world.
    void push(EntityId value) const;
    void push(const Datum& datum, DatumType type) const;
    void push(const ScriptValue& value, ValueType type) const;
    /// Pushes nil for a key that names no one.
    void push_player(RecordKey key) const;
    template <class T>
    void push(const std::optional<T>& value) const {
        value ? push(*value) : lua_pushnil(lua);
    }

    /// Pushes a new table. The two after it add to the table on top of the stack.
    void push_table() const { lua_newtable(lua); }
    template <class T>
    void set(const char* key, const T& value) const {
        push(value);
        lua_setfield(lua, -2, key);
    }
    template <class T>
    void append(const T& value) const {
        push(value);
        lua_rawseti(lua, -2, static_cast<lua_Integer>(lua_rawlen(lua, -2)) + 1);
    }

    Runtime& runtime;
    lua_State* lua = runtime.sandbox.lua();
    const Content& content = runtime.content;
    std::string_view binding = "this";  ///< Errors call the function by this name.
    int arguments = 0;

private:
    const ScriptScene& scene() const;
    Datum datum(int index, DatumType type, bool& fits) const;
};

/// Makes the globals of the API, and the metatables of handles and positions.
void install_bindings(Runtime& runtime, std::span<const BindingGroup> groups);

// The bindings share these.

/// Gives null unless the value at the index is a position.
const Vec3* position_at(lua_State* lua, int index);
/// Adds the operators to the positions' metatable, which is on top of the stack.
void add_position_operators(lua_State* lua);

// These three serve `vars` and its lists, whose handle is the first argument.
void read_variable(Call& call, Handle owner);
void write_variable(Call& call, Handle owner);
std::size_t list_length(Call& call, Handle list);

/// Gives the marker of a zone, an encounter or a marker.
std::uint32_t marker_of(const Call& call, Handle handle);
/// Gives the name of an entity's definition.
std::string_view definition_of(EntityId entity, const World& world, const Content& content);
/// Tells whether it is in the world, and did not die in this tick.
bool is_alive(EntityId entity, const World& world, const Events& events);
/// Lists the entities that `what` names, in the order of their ids within each kind.
std::vector<EntityId> find_entities(const Call& call, std::string_view what);
/// Gives null for a player who has left.
Seat* seat_of(RecordKey player, World& world);
/// Reads the fields of a message from the optional table at the index.
Bytes payload_from(const Call& call, int index, const MessageDef& def);
void push_payload(const Call& call, const MessageDef& def, ByteView payload);
void defer(const Call& call, const PendingAction& action);

}  // namespace sortie::script
