#include "sim/agents/history.hpp"

namespace sortie {

const Frame& History::frame(Ticks ago) const {
    const std::size_t back = std::min<std::size_t>(ago, frames.size() - 1);
    return frames[(newest + frames.size() - back) % frames.size()];
}

std::optional<Vec3> History::position(EntityId id, Ticks ago) const {
    const Frame& then = frame(ago);
    const auto found = std::ranges::lower_bound(then.ids, id);
    if (found == then.ids.end() || *found != id) return std::nullopt;
    return then.positions[found - then.ids.begin()];
}

float History::drift(Ticks ago) const {
    float total = 0;
    for (Ticks back = 0; back < ago; ++back) total += frame(back).longest_stride;
    return total;
}

void remember_positions(History& history, const Table<Identity>& agents, const Table<Body>& bodies,
                        const MatchRules& rules) {
    history.frames.resize(std::max(rules.max_rewind.ticks, 1) + 1);
    const Frame& previous = history.frames[history.newest];
    history.newest = (history.newest + 1) % history.frames.size();
    Frame& frame = history.frames[history.newest];
    frame.ids.assign(bodies.ids().begin(), bodies.ids().end());
    frame.defs.clear();
    for (const Identity& agent : agents.rows()) frame.defs.push_back(agent.def);
    frame.positions.clear();
    for (const Body& body : bodies.rows()) frame.positions.push_back(body.position);

    float longest_squared = 0;
    for (std::size_t i = 0; i < previous.ids.size(); ++i) {
        if (const Body* body = bodies.find(previous.ids[i])) {
            const Vec3 stride = flat(body->position - previous.positions[i]);
            longest_squared = std::max(longest_squared, length_squared(stride));
        }
    }
    frame.longest_stride = std::sqrt(longest_squared);
}

}  // namespace sortie
