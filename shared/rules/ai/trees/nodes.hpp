#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sortie {

// The nodes that a behaviour tree may have. The loader, the editors' model and the reference page
// all follow from this one list.

enum class NodeKind : std::uint8_t {
    // BehaviorTree.CPP's own.
    sequence,
    fallback,
    reactive_sequence,
    reactive_fallback,
    parallel,
    inverter,
    force_success,
    force_failure,
    repeat,
    retry,
    keep_running,
    timeout,
    delay,
    sleep,
    always_success,
    always_failure,
    set_blackboard,
    unset_blackboard,
    subtree,
    // The game's.
    service,
    cooldown,
    attack_ticket,
    has_target,
    sees_target,
    has_ticket,
    has_leader,
    is_in_state,
    is_occupied,
    in_range,
    health_below,
    has_tag,
    is_below,
    chance,
    set_number,
    set_place,
    set_alert_profile,
    move_to,
    strafe,
    patrol,
    keep_formation,
    send_squad,
    dodge,
    revive,
    advance,
    find_ground,
    find_air,
    face,
    look_around,
    hold,
    shoot,
    use_ability,
    cast,
    bombing_run,
    // More of BehaviorTree.CPP's own.
    sequence_with_memory,
    async_sequence,
    async_fallback,
    parallel_all,
    if_then_else,
    while_do_else,
    try_catch,
    switch2,
    switch3,
    switch4,
    switch5,
    switch6,
    run_once,
    // These call the pack's scripts.
    lua_condition,
    lua_action,
    lua_position,
};

enum class NodeFamily : std::uint8_t { control, decorator, condition, action };

enum class PortType : std::uint8_t {
    // These may come from the blackboard. A place may be given as an agent.
    number,
    place,
    agent,
    any,
    // These are names, which are looked up at load.
    key,
    ability,
    query,
    alert,
    alertness,
    tag,
    button,
    function,
};

struct PortSpec {
    std::string_view name;
    PortType type = PortType::number;
    std::string_view otherwise;  ///< This is the default. It is empty if the port must be given.
    bool output = false;
};

/// Switch6 has the most: a variable and six cases.
inline constexpr std::size_t max_ports = 7;

/// Gives how many cases a Switch has, or 0 for any other node.
constexpr std::size_t cases_of(NodeKind kind) {
    if (kind < NodeKind::switch2 || kind > NodeKind::switch6) return 0;
    return 2 + static_cast<std::size_t>(kind) - static_cast<std::size_t>(NodeKind::switch2);
}

struct NodeSpec {
    NodeKind kind;
    std::string_view name;
    NodeFamily family;
    std::vector<PortSpec> ports;
    std::string_view summary;  ///< It is empty for BehaviorTree.CPP's own, which editors know.
};

std::span<const NodeSpec> node_specs();
const NodeSpec& spec_of(NodeKind kind);
std::string_view name_of_type(PortType type);

/// The game's nodes, as the TreeNodesModel document that tree editors read.
std::string node_model();

}  // namespace sortie
