#include "sim/ai/brains/interpreter.hpp"

namespace sortie {
namespace {

/// The control nodes and decorators. None loops within a tick, so a tick's work is bounded by the
/// size of the tree. The rarer kinds are kept out of `tick`, which would otherwise save and restore
/// their registers for every node.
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
            reset(index);
        }
        return status;
    }

    [[gnu::noinline]] void halt(Index index) {
        if (memory_[index].status != running) return;
        const TreeNode& node = nodes_[index];
        if (node.kind == NodeKind::try_catch) catch_halt({node, memory_[index], index});
        halt_children(index);
        if (node.kind == NodeKind::cooldown) start_cooldown(node);
        if (thinker_.brain.casting_node == index)
            thinker_.caster.end(false, thinker_.content, thinker_.caster.clock);
        reset(index);
    }

private:
    enum class Pace : std::uint8_t { at_once, one_child_a_tick };

    static Index first_child(const NodeCall& call) { return static_cast<Index>(call.index + 1); }

    static bool has_ended(NodeStatus status) { return status == success || status == failure; }

    /// Gives the end of the node if it has no child of that number, counting from 0.
    Index nth_child(const NodeCall& call, std::size_t number) const {
        Index child = first_child(call);
        for (; number > 0 && child < call.node.end; --number) child = nodes_[child].end;
        return child;
    }

    Index last_child(const NodeCall& call) const {
        Index child = first_child(call);
        while (nodes_[child].end < call.node.end) child = nodes_[child].end;
        return child;
    }

    int count_children(const NodeCall& call) const {
        int count = 0;
        for (Index child = first_child(call); child < call.node.end; child = nodes_[child].end)
            ++count;
        return count;
    }

    /// Counts the children that a parallel node has seen end in this way.
    int count_results(const NodeCall& call, NodeStatus result) const {
        int count = 0;
        for (Index child = first_child(call); child < call.node.end; child = nodes_[child].end)
            count += memory_[child].result == result ? 1 : 0;
        return count;
    }

    /// Only two kinds of node remember anything once they have ended or been halted.
    void reset(Index index) {
        const NodeMemory before = std::exchange(memory_[index], {});
        if (nodes_[index].kind == NodeKind::sequence_with_memory)
            memory_[index].cursor = before.cursor;
        if (nodes_[index].kind == NodeKind::run_once) memory_[index].mark = before.mark;
    }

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
            if (!has_ended(status)) return status;
            return status == success ? on_success : on_failure;
        };
        switch (call.node.kind) {
            case NodeKind::sequence: return in_turn(call, success);
            case NodeKind::fallback: return in_turn(call, failure);
            case NodeKind::sequence_with_memory:
            case NodeKind::async_sequence: return in_turn(call, success, Pace::one_child_a_tick);
            case NodeKind::async_fallback: return in_turn(call, failure, Pace::one_child_a_tick);
            case NodeKind::reactive_sequence: return reactively(call, success);
            case NodeKind::reactive_fallback: return reactively(call, failure);
            case NodeKind::parallel: return parallel(call);
            case NodeKind::parallel_all: return parallel_all(call);
            case NodeKind::if_then_else: return if_then_else(call);
            case NodeKind::while_do_else: return while_do_else(call);
            case NodeKind::try_catch: return try_catch(call);
            case NodeKind::switch2:
            case NodeKind::switch3:
            case NodeKind::switch4:
            case NodeKind::switch5:
            case NodeKind::switch6: return switch_on_variable(call);
            case NodeKind::run_once: return run_once(call);
            case NodeKind::service: return service(call);
            case NodeKind::inverter: return mapped(failure, success);
            case NodeKind::force_success: return mapped(success, success);
            case NodeKind::force_failure: return mapped(failure, failure);
            case NodeKind::keep_running:
                return tick(first_child(call)) == failure ? failure : running;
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

    /// It goes on for as long as its children give `onward` or are skipped, which its mark counts.
    NodeStatus in_turn(const NodeCall& call, NodeStatus onward, Pace pace = Pace::at_once) {
        Index& child = call.memory.cursor;
        for (child = std::max(child, first_child(call)); child < call.node.end;) {
            const bool resumed = memory_[child].status == running;
            const NodeStatus status = tick(child);
            if (status != onward && status != skipped) return status;
            child = nodes_[child].end;
            if (status == skipped) {
                ++call.memory.mark;
            } else if (pace == Pace::one_child_a_tick && !resumed && child < call.node.end) {
                return running;
            }
        }
        child = 0;
        return call.memory.mark > 0 && std::cmp_equal(call.memory.mark, count_children(call))
                   ? skipped
                   : onward;
    }

    NodeStatus reactively(const NodeCall& call, NodeStatus onward) {
        NodeStatus outcome = skipped;
        Index child = first_child(call);
        for (; child < call.node.end; child = nodes_[child].end) {
            const NodeStatus status = tick(child);
            if (status == skipped) continue;
            outcome = status;
            if (status != onward) break;
        }
        if (const Index before = std::exchange(call.memory.cursor, child);
            before != 0 && before != child)
            halt(before);
        return outcome;
    }

    /// A negative count is taken from the number of children, with -1 for all of them.
    int threshold(const NodeCall& call, std::size_t port, int children) const {
        const int count = math::round_to_int(thinker_.number(call, port));
        return count < 0 ? std::max(children + count + 1, 0) : count;
    }

    [[gnu::noinline]] NodeStatus parallel(const NodeCall& call) {
        int children = 0;
        std::array<int, enum_names<NodeStatus>.size()> seen{};
        for (Index child = first_child(call); child < call.node.end; child = nodes_[child].end) {
            ++children;
            ++seen[to_number(memory_[child].result)];
        }
        const int& successes = seen[to_number(success)];
        const int& failures = seen[to_number(failure)];
        const int& skips = seen[to_number(skipped)];
        for (Index child = first_child(call); child < call.node.end; child = nodes_[child].end) {
            if (memory_[child].result == idle) {
                const NodeStatus status = tick(child);
                ++seen[to_number(status)];
                if (has_ended(status)) memory_[child].result = status;
            }
            const int needed = threshold(call, 0, children);
            // A count that is taken from the number of children does not wait for skipped ones.
            const bool enough = successes + (thinker_.number(call, 0) < 0 ? skips : 0) >= needed;
            if (!enough && children - failures >= needed &&
                failures != threshold(call, 1, children))
                continue;
            halt_children(call.index);
            return status_if(enough);
        }
        return skips == children ? skipped : running;
    }

    [[gnu::noinline]] NodeStatus parallel_all(const NodeCall& call) {
        bool waiting = false;
        for (Index child = first_child(call); child < call.node.end; child = nodes_[child].end) {
            if (memory_[child].result != idle) continue;
            const NodeStatus status = tick(child);
            if (has_ended(status)) memory_[child].result = status;
            waiting = waiting || status == running;
        }
        if (waiting) return running;
        const int failures = count_results(call, failure);
        if (failures + count_results(call, success) == 0) return skipped;
        halt_children(call.index);
        return status_if(failures < threshold(call, 0, count_children(call)));
    }

    /// Gives the child that a condition's result selects, which is the node's end for a missing
    /// else.
    Index branch_for(const NodeCall& call, NodeStatus condition) const {
        return nth_child(call, condition == success ? 1 : 2);
    }

    [[gnu::noinline]] NodeStatus if_then_else(const NodeCall& call) {
        if (call.memory.cursor == 0) {
            const NodeStatus condition = tick(first_child(call));
            if (!has_ended(condition) || branch_for(call, condition) == call.node.end)
                return condition;
            call.memory.cursor = branch_for(call, condition);
        }
        return tick(call.memory.cursor);
    }

    [[gnu::noinline]] NodeStatus while_do_else(const NodeCall& call) {
        const NodeStatus condition = tick(first_child(call));
        if (condition == running) return running;
        const Index branch = condition == skipped ? call.node.end : branch_for(call, condition);
        halt_children(call.index, branch);
        return branch == call.node.end ? condition : tick(branch);
    }

    [[gnu::noinline]] NodeStatus switch_on_variable(const NodeCall& call) {
        const auto port = [&](std::size_t index) {
            return thinker_.read(call.node.arguments[index]);
        };
        const Value variable = port(0);
        std::size_t chosen = 0;
        for (; chosen < cases_of(call.node.kind); ++chosen) {
            const Value label = port(chosen + 1);
            if (variable.kind == ValueKind::number && label.kind == ValueKind::number &&
                variable.number == label.number)
                break;
        }
        const Index branch = nth_child(call, chosen);
        halt_children(call.index, branch);
        return tick(branch);
    }

    /// All but the last child run as a sequence. The mark counts those that were skipped.
    [[gnu::noinline]] NodeStatus try_catch(const NodeCall& call) {
        const Index handler = last_child(call);
        Index& child = call.memory.cursor;
        child = std::max(child, first_child(call));
        while (child != handler) {
            const NodeStatus status = tick(child);
            if (status == running) return running;
            if (status == skipped) ++call.memory.mark;
            child = status == failure ? handler : nodes_[child].end;
            if (status != failure && child == handler)
                return std::cmp_equal(call.memory.mark, count_children(call) - 1) ? skipped
                                                                                  : success;
        }
        return tick(handler) == running ? running : failure;
    }

    /// With catch_on_halt, a TryCatch that is halted before any failure ticks its last child once.
    void catch_halt(const NodeCall& call) {
        const Index handler = last_child(call);
        if (thinker_.number(call, 0) == 0 || call.memory.cursor == handler) return;
        halt_children(call.index);
        tick(handler);
    }

    [[gnu::noinline]] NodeStatus run_once(const NodeCall& call) {
        if (call.memory.mark != 0)
            return thinker_.number(call, 0) != 0
                       ? skipped
                       : status_if(call.memory.mark == to_number(success));
        const NodeStatus status = tick(first_child(call));
        if (has_ended(status)) call.memory.mark = to_number(status);
        return status;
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
    [[gnu::noinline]] NodeStatus again(const NodeCall& call, NodeStatus onward) {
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

    [[gnu::noinline]] NodeStatus timeout(const NodeCall& call) {
        if (!thinker_.time_is_up(call, 0) || thinker_.ticks(call, 0) == 0)
            return tick(first_child(call));
        halt(first_child(call));
        return failure;
    }

    void start_cooldown(const TreeNode& node) {
        const DefId<AbilityDef> ability = node.arguments[0].literal.id<AbilityDef>();
        thinker_.caster.spend_charge(ability, thinker_.content.ability[ability].cooldown.ticks,
                                     thinker_.content, thinker_.caster.clock);
    }

    [[gnu::noinline]] NodeStatus cooldown(const NodeCall& call) {
        if (call.fresh() &&
            thinker_.caster.charges_left(call.node.arguments[0].literal.id<AbilityDef>(),
                                         thinker_.content) == 0)
            return failure;
        const NodeStatus status = tick(first_child(call));
        if (status == success || (status != running && !call.fresh())) start_cooldown(call.node);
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
