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
};

struct PortSpec {
    std::string_view name;
    PortType type = PortType::number;
    std::string_view otherwise;  ///< This is the default. It is empty if the port must be given.
    bool output = false;
};

inline constexpr std::size_t max_ports = 4;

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
