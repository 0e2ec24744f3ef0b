#pragma once

#include "sim/ai/brains/facts.hpp"
#include "sim/step.hpp"

namespace sortie {

/// What all the brains of one tick share. They read any of the world, but each writes only its own
/// rows, and orders.
struct BrainContext {
    World& world;
    Events& events;
    Caches& caches;
    const Stage& stage;
    Waypoint waypoint;  ///< Where autoplay goes when there is no one to fight.
    int queries_left = 0;
};

/// One node's turn.
struct NodeCall {
    const TreeNode& node;
    NodeMemory& memory;
    std::uint16_t index;

    bool fresh() const { return memory.status != NodeStatus::running; }
};

constexpr NodeStatus status_if(bool success) {
    return success ? NodeStatus::success : NodeStatus::failure;
}

/// One agent's turn to think: its rows, its blackboard, and the game's nodes.
struct Thinker {
    BrainContext& context;
    EntityId id;
    Brain& brain;
    World& world = context.world;
    const Content& content = context.stage.content;
    Tick now = world.now;
    const Identity& self = world.agents.at(id);
    const AgentDef& def = content.agent[self.def];
    const Body& body = world.bodies.at(id);
    Awareness& mind = world.awareness.at(id);
    Intent& intent = world.intents.at(id);
    Route& route = world.routes.at(id);
    Caster& caster = world.casters.at(id);
    bool was_scoped = intent.buttons.scope;
    bool aimed = false;
    bool on_errand = false;  ///< Its tree has left its legs to a script's objective.

    // These are defined in blackboard.cpp.
    Value read(const Argument& argument) const;
    void write(const Argument& argument, const Value& value) {
        brain.board.at(argument.index) = value;
    }
    float number(const NodeCall& call, std::size_t port) const {
        return read(call.node.arguments[port]).number;
    }
    /// Reads a port as a position. An agent gives its own, and the target its believed one.
    std::optional<Vec3> place(const NodeCall& call, std::size_t port) const;
    /// Milliseconds go to the nearest tick, and any time above zero lasts at least one.
    Ticks ticks(const NodeCall& call, std::size_t port) const;
    void start_timer(const NodeCall& call) const {
        call.memory.mark = static_cast<std::uint32_t>(now);
    }
    /// The timer starts in the node's first tick.
    bool time_is_up(const NodeCall& call, std::size_t port) const;

    // These are defined in leaves.cpp.
    NodeStatus run_leaf(const NodeCall& call);
    bool holds(const NodeCall& call) const;
    NodeStatus call_script(const NodeCall& call);
    bool needs_ticket() const;
    bool has_ticket() const;

    // These are defined in movement_nodes.cpp.
    NodeStatus move_to(Vec3 goal, float within, float speed = 1);
    NodeStatus strafe(float wanted);
    NodeStatus stand_guard(float speed);
    NodeStatus patrol(const NodeCall& call);
    NodeStatus keep_formation();
    NodeStatus send_squad(const NodeCall& call);
    NodeStatus dodge(const NodeCall& call);
    NodeStatus revive();
    NodeStatus advance();
    NodeStatus find_place(const NodeCall& call);
    bool hindered_for(Ticks limit);
    bool is_over_void(Vec3 place) const;

    // These are defined in errands.cpp.
    /// Gives true if there is an errand for it, which it then runs after its tree.
    bool take_errand();
    void run_errand();
    /// A press that nothing answered is let go, and made again.
    bool wants_use_held() const;

    // These are defined in attack_nodes.cpp.
    bool ask_for_attack(int weight);
    void end_attack(const NodeCall& call);
    void face(Vec3 point);
    NodeStatus shoot(const NodeCall& call);
    bool has_ability_ready();
    NodeStatus use_ability(const NodeCall& call);
    NodeStatus cast(const NodeCall& call);
    NodeStatus bombing_run(const NodeCall& call);
    void begin_cast(const NodeCall& call, DefId<AbilityDef> ability);
    NodeStatus keep_casting(const NodeCall& call);

    bool just_looked() const { return mind.last_look == now; }
    Vec3 eye() const { return def.body.eye(body); }
};

}  // namespace sortie
