#include "sim/agents/history.hpp"

#include "shared/core/hash.hpp"

namespace sortie {

const Frame& History::frame(Ticks ago) const {
    const std::size_t back = std::min<std::size_t>(ago, frames.size() - 1);
    return frames[(newest + frames.size() - back) % frames.size()];
}

const Figure* History::figure(EntityId id, Ticks ago) const {
    const std::vector<Figure>& then = frame(ago).figures;
    const auto found = std::ranges::lower_bound(then, id, {}, &Figure::id);
    return found != then.end() && found->id == id ? &*found : nullptr;
}

float History::drift(Ticks ago) const {
    float total = 0;
    for (Ticks back = 0; back < ago; ++back) total += frame(back).longest_stride;
    return total;
}

void remember_positions(History& history, FrameHashes& hashes, const Table<Identity>& agents,
                        const Table<Body>& bodies, const Table<Intent>& intents,
                        const Content& content) {
    history.frames.resize(History::length(content.match));
    const Frame& previous = history.frames[history.newest];
    history.newest = (history.newest + 1) % history.frames.size();
    Frame& frame = history.frames[history.newest];
    frame.figures.clear();
    for (const auto& [id, agent] : agents) {
        const CoarseAngle yaw{static_cast<std::int8_t>((intents.at(id).aim.yaw.raw + 128) >> 8)};
        frame.figures.push_back(
            {id, content.agent[agent.def].body.at(bodies.at(id)), agent.def, yaw, agent.team});
    }

    float longest_squared = 0;
    for (const Figure& before : previous.figures) {
        if (const Body* body = bodies.find(before.id)) {
            const Vec3 stride = flat(body->position - before.shape.foot);
            longest_squared = std::max(longest_squared, length_squared(stride));
        }
    }
    frame.longest_stride = std::sqrt(longest_squared);

    hashes.resize(history.frames.size());
    hashes[history.newest] = hash_of(frame);
}

}  // namespace sortie
