#pragma once

#include "shared/core/table.hpp"
#include "shared/rules/ai/trees/tree.hpp"
#include "shared/rules/content.hpp"
#include "sim/campaign/level.hpp"
#include "sim/events.hpp"

namespace sortie {

/// A RunOnce that has had its run is `skipped`, and its parent passes over it.
SORTIE_ENUM(NodeStatus, idle, running, success, failure, skipped);

/// All that one node of one agent's tree remembers.
struct NodeMemory {
    std::uint32_t mark = 0;  ///< This holds the low bits of a tick, a count or a RunOnce's result.
    std::uint16_t cursor = 0;  ///< This is the current child's index, or a leaf's own stage.
    NodeStatus status = NodeStatus::idle;
    NodeStatus result = NodeStatus::idle;  ///< How it ended, if a Parallel is waiting for the rest.
};
SORTIE_FIELDS(NodeMemory, mark, cursor, status, result);

/// What an agent does besides circling, until its next change of direction.
SORTIE_ENUM(Flourish, none, dash, block, crouch);

struct Footwork {
    bool closing = true;  ///< It is walking up to its target, and not yet circling it.
    float circling = 0;   ///< This is 1 for one way round, and -1 for the other.
    Flourish flourish = Flourish::none;
    Tick next_turn = 0;
    Ticks hindered = 0;  ///< How long it has tried to walk and hardly moved.
};
SORTIE_FIELDS(Footwork, closing, circling, flourish, next_turn, hindered);

/// An attack that an agent has seen coming.
struct Threat {
    Vec3 from;
    Tick lands = 0;
};
SORTIE_FIELDS(Threat, from, lands);

struct Brain {
    std::vector<NodeMemory> nodes;
    std::vector<Value> board;
    Vec3 home;
    Footwork footwork;
    Threat threat;
    Vec3 stroll;               ///< Where its patrol leads next.
    std::uint32_t patrol = 0;  ///< This is its patrol's index plus one, or 0 for none.
    std::uint32_t waypoint = 0;
    bool posted = false;  ///< Instead of strolling, it stands at home and faces one way.
    Angle post_facing;
    MaybeId<AbilityDef> choice;  ///< This is the best ability as of its last look.
    Tick chosen_at = 0;
    std::uint16_t casting_node = 0;
};
SORTIE_FIELDS(Brain, nodes, board, home, footwork, threat, stroll, patrol, waypoint, posted,
              post_facing, choice, chosen_at, casting_node);

/// Gives a brain the patrol that passes nearest to its home, if one is near, from that waypoint.
void join_patrol(Brain& brain, std::span<const Patrol> patrols);

/// Sends an agent to a position, or after someone. Its tree waits until the order has ended.
struct Order {
    Vec3 place;
    EntityId quarry;
    float within = 1;
};
SORTIE_FIELDS(Order, place, quarry, within);

/// Lets each target of this tick's shots and tells see it coming, by its dodge chance.
void notice_threats(Table<Brain>& brains, Random& random, const Events& events,
                    const Table<Identity>& agents, const Table<Body>& bodies,
                    const Content& content, Tick now);

}  // namespace sortie
