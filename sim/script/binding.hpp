#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace sortie::script {

class Call;

enum class Access : std::uint8_t {
    always,
    loading,  ///< It works only as the scripts load.
    reading,  ///< It needs a match.
    acting,   ///< It changes the match.
};

/// One function or property of the scripts' API. The reference page and the editors' annotations
/// are made from these.
struct Binding {
    /// A function is named as "spawn" or "math.random", a method as "Entity:hurt", and a property
    /// as "Entity.health".
    std::string_view name;
    /// This is in the Lua language server's terms, as in "(name: string): Zone" or "number".
    std::string_view type;
    Access access;
    std::string_view summary;
    void (*call)(Call& call);
};

std::span<const Binding> handler_bindings();
std::span<const Binding> match_bindings();
std::span<const Binding> objective_bindings();
std::span<const Binding> player_bindings();
std::span<const Binding> entity_bindings();
std::span<const Binding> action_bindings();
std::span<const Binding> level_bindings();
std::span<const Binding> position_bindings();

/// One part of the API, and of its reference.
struct BindingGroup {
    std::string_view title;
    std::span<const Binding> (*bindings)();
};

/// A pack's tests have all of these but the first.
inline constexpr std::array binding_groups{
    BindingGroup{"Handlers", &handler_bindings},
    BindingGroup{"The match", &match_bindings},
    BindingGroup{"Timers and objectives", &objective_bindings},
    BindingGroup{"Players and messages", &player_bindings},
    BindingGroup{"Entities", &entity_bindings},
    BindingGroup{"Acting on entities", &action_bindings},
    BindingGroup{"The level", &level_bindings},
    BindingGroup{"Positions", &position_bindings},
};

}  // namespace sortie::script
