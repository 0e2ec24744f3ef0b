#pragma once

#include <array>

#include "shared/content/definitions.hpp"
#include "shared/core/entity.hpp"
#include "shared/core/vec3.hpp"
#include "shared/rules/ai/trees/nodes.hpp"

namespace sortie {

SORTIE_ENUM(ValueKind, unset, number, place, agent);

/// A blackboard's entry, or a literal. A name is held as the number of what it names.
struct Value {
    ValueKind kind = ValueKind::unset;
    float number = 0;
    Vec3 place;
    EntityId agent;

    template <class Def>
    DefId<Def> id() const {
        return {static_cast<std::uint16_t>(number)};
    }

    static Value of(float value) { return {.kind = ValueKind::number, .number = value}; }
    static Value of(Vec3 value) { return {.kind = ValueKind::place, .place = value}; }
    static Value of(EntityId value) {
        return value ? Value{.kind = ValueKind::agent, .agent = value} : Value{};
    }
};
SORTIE_FIELDS(Value, kind, number, place, agent);

/// The entries of the root blackboard that the game keeps, and a tree only reads.
SORTIE_ENUM(GameKey, self, target, leader, last_known, home, objective);

enum class Source : std::uint8_t { literal, board, game };

/// What is plugged into a port.
struct Argument {
    Source source = Source::literal;
    std::uint16_t index = 0;  ///< This is an index into the board, or a GameKey.
    Value literal;
};

struct TreeNode {
    NodeKind kind = NodeKind::sequence;
    std::uint16_t end = 0;  ///< Its descendants follow it, up to here.
    std::array<Argument, max_ports> arguments;
};

/// A node's name and source location, for explanations.
struct NodeLabel {
    std::string name;
    std::string file;
    std::uint32_t line = 0;
};

/// A behaviour tree with its subtrees written out in place, and every key resolved to one board.
struct Tree {
    std::vector<TreeNode> nodes;
    std::vector<NodeLabel> labels;
    std::vector<Value> board;  ///< These are the values that a brain starts with.
    std::vector<std::string> keys;
    std::vector<Name> functions;  ///< A node that calls a script holds an index into these.
};

}  // namespace sortie
