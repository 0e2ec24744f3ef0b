#include "sim/ai/brains/interpreter.hpp"

namespace sortie {
namespace {

/// The control nodes and decorators. None loops within a tick, so a tick's work is bounded by the
/// size of the tree.
class Interpreter {
public:
    using enum NodeStatus;
    using Index = std::uint16_t;

    explicit Interpreter(Thinker& thinker)
        : thinker_(thinker),
          nodes_(thinker.def.brain.compiled.value->nodes),
          memory_(thinker.brain.nodes) {}

    NodeStatus tick(Index index) {
        const NodeCall call{nodes_[index], memory_[index], index};
        const NodeStatus status =
            call.node.end == index + 1 ? thinker_.run_leaf(call) : run_branch(call);
        if (status == running) {
            call.memory.status = running;
        } else {
            call.memory = {};
        }
        return status;
    }

    void halt(Index index) {
        if (memory_[index].status != running) return;
        const TreeNode& node = nodes_[index];
        halt_children(index);
        if (node.kind == NodeKind::cooldown) start_cooldown(node);
        if (thinker_.brain.casting_node == index)
            thinker_.caster.end(false, thinker_.content, thinker_.now);
        memory_[index] = {};
    }

private:
    static Index first_child(const NodeCall& call) { return static_cast<Index>(call.index + 1); }

    void halt_children(Index parent, Index except = 0) {
        for (auto child = static_cast<Index>(parent + 1); child < nodes_[parent].end;
             child = nodes_[child].end) {
            if (child == except) continue;
            halt(child);
            memory_[child].result = idle;
        }
    }

    NodeStatus run_branch(const NodeCall& call) {
        const auto mapped = [&](NodeStatus on_success, NodeStatus on_failure) {
            const NodeStatus status = tick(first_child(call));
            if (status == running) return running;
            return status == success ? on_success : on_failure;
        };
        switch (call.node.kind) {
            case NodeKind::sequence: return in_turn(call, success);
            case NodeKind::fallback: return in_turn(call, failure);
            case NodeKind::reactive_sequence: return reactively(call, success);
            case NodeKind::reactive_fallback: return reactively(call, failure);
            case NodeKind::parallel: return parallel(call);
            case NodeKind::service: return service(call);
            case NodeKind::inverter: return mapped(failure, success);
            case NodeKind::force_success: return mapped(success, success);
            case NodeKind::force_failure: return mapped(failure, failure);
            case NodeKind::keep_running: return mapped(running, failure);
            case NodeKind::repeat: return again(call, success);
            case NodeKind::retry: return again(call, failure);
            case NodeKind::timeout: return timeout(call);
            case NodeKind::delay:
                return thinker_.time_is_up(call, 0) ? tick(first_child(call)) : running;
            case NodeKind::cooldown: return cooldown(call);
            case NodeKind::attack_ticket: return attack_ticket(call);
            default: return tick(first_child(call));
        }
    }

    /// It goes on for as long as its children give `onward`.
    NodeStatus in_turn(const NodeCall& call, NodeStatus onward) {
        Index& child = call.memory.cursor;
        for (child = std::max(child, first_child(call)); child < call.node.end;
             child = nodes_[child].end) {
            if (const NodeStatus status = tick(child); status != onward) return status;
        }
        return onward;
    }

    NodeStatus reactively(const NodeCall& call, NodeStatus onward) {
        NodeStatus status = onward;
        Index child = first_child(call);
        for (; child < call.node.end; child = nodes_[child].end) {
            status = tick(child);
            if (status != onward) break;
        }
        if (const Index before = std::exchange(call.memory.cursor, child);
            before != 0 && before != child)
            halt(before);
        return status;
    }

    NodeStatus parallel(const NodeCall& call) {
        int children = 0;
        std::array<int, enum_names<NodeStatus>.size()> ended{};
        for (Index child = first_child(call); child < call.node.end; child = nodes_[child].end) {
            ++children;
            ++ended[to_number(memory_[child].result)];
        }
        const auto threshold = [&](std::size_t port) {
            const int count = math::round_to_int(thinker_.number(call, port));
            return count < 0 ? std::max(children + count + 1, 0) : count;
        };
        const int& successes = ended[to_number(success)];
        const int& failures = ended[to_number(failure)];
        for (Index child = first_child(call); child < call.node.end; child = nodes_[child].end) {
            if (memory_[child].result == idle) {
                const NodeStatus status = tick(child);
                if (status != running) ++ended[to_number(memory_[child].result = status)];
            }
            if (successes < threshold(0) && children - failures >= threshold(0) &&
                failures != threshold(1))
                continue;
            halt_children(call.index);
            return status_if(successes >= threshold(0));
        }
        return running;
    }

    NodeStatus service(const NodeCall& call) {
        const Index chore = first_child(call);
        const bool due = thinker_.time_is_up(call, 0) || call.fresh();
        const bool busy = memory_[chore].status == running;
        if (due && !busy) thinker_.start_timer(call);
        if (due || busy) tick(chore);
        const NodeStatus status = tick(nodes_[chore].end);
        if (status != running) halt(chore);
        return status;
    }

    /// It runs its child again for as long as that gives `onward`, and so many times at most.
    NodeStatus again(const NodeCall& call, NodeStatus onward) {
        const std::int32_t limit = math::round_to_int(thinker_.number(call, 0));
        std::uint32_t& count = call.memory.mark;
        while (limit == -1 || std::cmp_less(count, limit)) {
            const bool resumed = memory_[first_child(call)].status == running;
            if (const NodeStatus status = tick(first_child(call)); status != onward) return status;
            // A child that started and ended in this tick waits for the next.
            if (std::cmp_not_equal(++count, limit) && !resumed) return running;
        }
        halt(first_child(call));
        return onward;
    }

    NodeStatus timeout(const NodeCall& call) {
        if (!thinker_.time_is_up(call, 0) || thinker_.ticks(call, 0) == 0)
            return tick(first_child(call));
        halt(first_child(call));
        return failure;
    }

    void start_cooldown(const TreeNode& node) {
        thinker_.caster.start_cooldown(node.arguments[0].literal.id<AbilityDef>(), thinker_.content,
                                       thinker_.now);
    }

    NodeStatus cooldown(const NodeCall& call) {
        if (call.fresh() && thinker_.now < thinker_.caster.ready_at(
                                               call.node.arguments[0].literal.id<AbilityDef>()))
            return failure;
        const NodeStatus status = tick(first_child(call));
        if (status == success || (status == failure && !call.fresh())) start_cooldown(call.node);
        return status;
    }

    NodeStatus attack_ticket(const NodeCall& call) {
        if (!thinker_.ask_for_attack(math::round_to_int(thinker_.number(call, 0)))) {
            halt(first_child(call));
            return failure;
        }
        const NodeStatus status = tick(first_child(call));
        if (status != running) thinker_.end_attack(call);
        return status;
    }

    Thinker& thinker_;
    std::span<const TreeNode> nodes_;
    std::span<NodeMemory> memory_;
};

}  // namespace

void tick_tree(Thinker& thinker) {
    Interpreter{thinker}.tick(0);
}

void halt_tree(Thinker& thinker) {
    Interpreter{thinker}.halt(0);
}

}  // namespace sortie
