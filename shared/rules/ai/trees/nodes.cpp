#include "shared/rules/ai/trees/nodes.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include <pugixml.hpp>

namespace sortie {

namespace {

NodeSpec switch_spec(NodeKind kind, std::string_view name) {
    constexpr std::array<std::string_view, max_ports> ports{
        "variable", "case_1", "case_2", "case_3", "case_4", "case_5", "case_6"};
    NodeSpec spec{kind, name, NodeFamily::control, {}};
    for (std::size_t port = 0; port <= cases_of(kind); ++port)
        spec.ports.push_back({ports.at(port)});
    return spec;
}

}  // namespace

std::span<const NodeSpec> node_specs() {
    using enum NodeFamily;
    using enum PortType;
    static const std::vector<NodeSpec> specs{
        {NodeKind::sequence, "Sequence", control, {}},
        {NodeKind::fallback, "Fallback", control, {}},
        {NodeKind::reactive_sequence, "ReactiveSequence", control, {}},
        {NodeKind::reactive_fallback, "ReactiveFallback", control, {}},
        {NodeKind::parallel,
         "Parallel",
         control,
         {{"success_count", number, "-1"}, {"failure_count", number, "1"}}},
        {NodeKind::parallel_all, "ParallelAll", control, {{"max_failures", number, "1"}}},
        {NodeKind::sequence_with_memory, "SequenceWithMemory", control, {}},
        {NodeKind::async_sequence, "AsyncSequence", control, {}},
        {NodeKind::async_fallback, "AsyncFallback", control, {}},
        {NodeKind::if_then_else, "IfThenElse", control, {}},
        {NodeKind::while_do_else, "WhileDoElse", control, {}},
        {NodeKind::try_catch, "TryCatch", control, {{"catch_on_halt", number, "false"}}},
        switch_spec(NodeKind::switch2, "Switch2"),
        switch_spec(NodeKind::switch3, "Switch3"),
        switch_spec(NodeKind::switch4, "Switch4"),
        switch_spec(NodeKind::switch5, "Switch5"),
        switch_spec(NodeKind::switch6, "Switch6"),
        {NodeKind::run_once, "RunOnce", decorator, {{"then_skip", number, "true"}}},
        {NodeKind::inverter, "Inverter", decorator, {}},
        {NodeKind::force_success, "ForceSuccess", decorator, {}},
        {NodeKind::force_failure, "ForceFailure", decorator, {}},
        {NodeKind::repeat, "Repeat", decorator, {{"num_cycles", number}}},
        {NodeKind::retry, "RetryUntilSuccessful", decorator, {{"num_attempts", number}}},
        {NodeKind::keep_running, "KeepRunningUntilFailure", decorator, {}},
        {NodeKind::timeout, "Timeout", decorator, {{"msec", number}}},
        {NodeKind::delay, "Delay", decorator, {{"delay_msec", number}}},
        {NodeKind::sleep, "Sleep", action, {{"msec", number}}},
        {NodeKind::always_success, "AlwaysSuccess", action, {}},
        {NodeKind::always_failure, "AlwaysFailure", action, {}},
        {NodeKind::set_blackboard, "SetBlackboard", action, {{"value", any}, {"output_key", key}}},
        {NodeKind::unset_blackboard, "UnsetBlackboard", action, {{"key", key}}},
        {NodeKind::subtree, "SubTree", decorator, {}},
        {NodeKind::service,
         "Service",
         control,
         {{"msec", number, "0"}},
         "Starts its first child every msec, whatever comes of it, for as long as its second runs. "
         "Gives the result of the second."},
        {NodeKind::cooldown,
         "Cooldown",
         decorator,
         {{"action", ability}},
         "Fails while that ability cools down. The ability's cooldown starts when the child "
         "succeeds, or stops after running."},
        {NodeKind::attack_ticket,
         "AttackTicket",
         decorator,
         {{"weight", number, "1"}},
         "Queues for an attack on its target, and fails until its turn. Holds the ticket while the "
         "child runs."},
        {NodeKind::has_target, "HasTarget", condition, {}, "It has a target, in sight or not."},
        {NodeKind::sees_target,
         "SeesTarget",
         condition,
         {},
         "Its target was in sight at its last look."},
        {NodeKind::has_ticket,
         "HasTicket",
         condition,
         {},
         "It holds an engagement ticket for its target, or needs none."},
        {NodeKind::has_leader, "HasLeader", condition, {}, "It is in a squad."},
        {NodeKind::is_in_state,
         "IsInState",
         condition,
         {{"state", alertness}},
         "It is idle, suspicious, alert or searching."},
        {NodeKind::is_occupied,
         "IsOccupied",
         condition,
         {},
         "A status or a takedown keeps it from moving."},
        {NodeKind::in_range,
         "InRange",
         condition,
         {{"most", number}, {"least", number, "0"}, {"of", place, "{@target}"}},
         "It is between least and most metres away."},
        {NodeKind::health_below,
         "HealthBelow",
         condition,
         {{"share", number}},
         "It has less than that share of its health."},
        {NodeKind::has_tag,
         "HasTag",
         condition,
         {{"tag", tag}, {"agent", agent, "{@target}"}},
         "The agent has that status, or is airborne, crouching or blocking."},
        {NodeKind::is_below,
         "IsBelow",
         condition,
         {{"value", number}, {"limit", number}},
         "The value is less than the limit."},
        {NodeKind::chance,
         "Chance",
         condition,
         {{"probability", number}},
         "Succeeds that often, drawn afresh at each tick."},
        {NodeKind::set_number,
         "SetNumber",
         action,
         {{"value", number}, {"add", number, "0"}, {"output", number, "", true}},
         "Writes the sum. An entry that is not set counts as 0."},
        {NodeKind::set_place,
         "SetPlace",
         action,
         {{"value", place}, {"output", place, "", true}},
         "Writes a place, or where an agent is now."},
        {NodeKind::set_alert_profile,
         "SetAlertProfile",
         action,
         {{"profile", alert}},
         "Swaps its alert profile."},
        {NodeKind::move_to,
         "MoveTo",
         action,
         {{"goal", place}, {"within", number, "0"}, {"speed", number, "1"}},
         "Walks to the goal at that share of its speed, or flies there. Succeeds within 3 m if it "
         "is crowded out, and fails where it can get no nearer."},
        {NodeKind::strafe,
         "Strafe",
         action,
         {{"distance", number, "0"}},
         "Closes to that distance from its target, or at 0 to its fighting distance, and circles. "
         "With no ticket it hangs back."},
        {NodeKind::patrol,
         "Patrol",
         action,
         {{"wander", number, "0"}, {"pause_msec", number, "1500"}, {"speed", number, "0.5"}},
         "Walks round the patrol nearest to its home. With none, it wanders that far from home, or "
         "at 0 fails."},
        {NodeKind::keep_formation,
         "KeepFormation",
         action,
         {},
         "Keeps to its place round its leader. Fails with none."},
        {NodeKind::send_squad,
         "SendSquad",
         action,
         {{"goal", place}},
         "Orders its soldiers to a place, or after an agent."},
        {NodeKind::dodge,
         "Dodge",
         action,
         {},
         "Dashes aside from an attack that it has seen coming. Fails with none."},
        {NodeKind::revive,
         "Revive",
         action,
         {},
         "Goes to a downed player within 20 m, and revives them. Fails with none."},
        {NodeKind::advance,
         "Advance",
         action,
         {},
         "A player goes to the waypoint, and uses what is there. Fails with none."},
        {NodeKind::find_ground,
         "FindGround",
         action,
         {{"query", query}, {"centre", place, "{@target}"}, {"output", place, "", true}},
         "Writes the best place to stand. Fails with none."},
        {NodeKind::find_air,
         "FindAir",
         action,
         {{"query", query}, {"centre", place, "{@target}"}, {"output", place, "", true}},
         "Writes the best place to hover. Fails with none."},
        {NodeKind::face,
         "Face",
         action,
         {{"at", place, "{@target}"}},
         "Looks that way for this tick."},
        {NodeKind::look_around,
         "LookAround",
         action,
         {{"msec", number, "4000"}},
         "Turns on the spot, at 90 degrees a second."},
        {NodeKind::hold,
         "Hold",
         action,
         {{"button", button}},
         "Holds a button, such as crouch or block, for this tick."},
        {NodeKind::shoot,
         "Shoot",
         action,
         {{"msec", number, "1500"}},
         "Attacks its target for that long, leading its shots, and swinging when in reach. Fails "
         "without sight or arms."},
        {NodeKind::use_ability,
         "UseAbility",
         action,
         {},
         "Casts its ability with the highest score, once it has the attack ticket. Fails with "
         "none."},
        {NodeKind::cast,
         "Cast",
         action,
         {{"ability", ability}},
         "Casts that ability, with no ticket. Fails if it is refused or interrupted."},
        {NodeKind::bombing_run,
         "BombingRun",
         action,
         {{"ability", ability}, {"overshoot", number, "8"}},
         "Flies level, over its target and that far past, while it casts. Fails if the way is not "
         "clear."},
        {NodeKind::lua_condition,
         "LuaCondition",
         condition,
         {{"function", function}},
         "The scripts' brain function of that name returns true."},
        {NodeKind::lua_action,
         "LuaAction",
         action,
         {{"function", function}},
         "Calls the scripts' brain function of that name. It runs while that returns \"running\", "
         "and fails if that returns false."},
        {NodeKind::lua_position,
         "LuaPosition",
         action,
         {{"function", function}, {"output", place, "", true}},
         "Stores the position that the scripts' brain function of that name returns. Fails if it "
         "returns none."},
    };
    return specs;
}

const NodeSpec& spec_of(NodeKind kind) {
    return *std::ranges::find(node_specs(), kind, &NodeSpec::kind);
}

std::string_view name_of_type(PortType type) {
    constexpr std::array names{"number", "place", "agent",     "any", "key",    "ability",
                               "query",  "alert", "alertness", "tag", "button", "function"};
    return names.at(static_cast<std::size_t>(type));
}

std::string node_model() {
    constexpr std::array families{"Control", "Decorator", "Condition", "Action"};
    pugi::xml_document document;
    pugi::xml_node root = document.append_child("root");
    root.append_attribute("BTCPP_format") = 4;
    pugi::xml_node model = root.append_child("TreeNodesModel");
    const auto set = [](pugi::xml_node element, const char* name, std::string_view value) {
        if (!value.empty()) element.append_attribute(name) = std::string{value}.c_str();
    };
    for (const NodeSpec& spec : node_specs()) {
        if (spec.summary.empty()) continue;
        model.append_child(pugi::node_comment).set_value(std::string{spec.summary}.c_str());
        pugi::xml_node node =
            model.append_child(families.at(static_cast<std::size_t>(spec.family)));
        set(node, "ID", spec.name);
        for (const PortSpec& port : spec.ports) {
            const pugi::xml_node element =
                node.append_child(port.output ? "output_port" : "input_port");
            set(element, "name", port.name);
            set(element, "type", name_of_type(port.type));
            set(element, "default", port.otherwise);
        }
    }
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

}  // namespace sortie
