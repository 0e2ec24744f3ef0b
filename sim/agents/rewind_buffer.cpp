#include "sim/agents/rewind_buffer.hpp"

#include "shared/core/hash.hpp"

namespace sortie {

const RewindFrame& RewindBuffer::frame(Ticks ago) const {
    const std::size_t back = std::min<std::size_t>(ago, frames.size() - 1);
    return frames[(newest + frames.size() - back) % frames.size()];
}

const Hitbox* RewindBuffer::hitbox(EntityId id, Ticks ago) const {
    const std::vector<Hitbox>& then = frame(ago).figures;
    const auto found = std::ranges::lower_bound(then, id, {}, &Hitbox::id);
    return found != then.end() && found->id == id ? &*found : nullptr;
}

float RewindBuffer::drift(Ticks ago) const {
    float total = 0;
    for (Ticks back = 0; back < ago; ++back) total += frame(back).longest_stride;
    return total;
}

void remember_positions(RewindBuffer& rewind_buffer, FrameHashes& hashes,
                        const Table<Identity>& agents, const Table<Body>& bodies,
                        const Table<Intent>& intents, const Content& content) {
    rewind_buffer.frames.resize(RewindBuffer::length(content.match));
    const RewindFrame& previous = rewind_buffer.frames[rewind_buffer.newest];
    rewind_buffer.newest = (rewind_buffer.newest + 1) % rewind_buffer.frames.size();
    RewindFrame& frame = rewind_buffer.frames[rewind_buffer.newest];
    frame.figures.clear();
    for (const auto& [id, agent] : agents) {
        const std::size_t row = frame.figures.size();
        const CoarseAngle yaw{
            static_cast<std::int8_t>((intents.at(id, row).aim.yaw.raw + 128) >> 8)};
        frame.figures.push_back({id, content.agent[agent.def].body.at(bodies.at(id, row)),
                                 agent.def, yaw, agent.team, agent.faction});
    }

    float longest_squared = 0;
    for (const Hitbox& before : previous.figures) {
        if (const Body* body = bodies.find(before.id)) {
            const Vec3 stride = flat(body->position - before.shape.foot);
            longest_squared = std::max(longest_squared, length_squared(stride));
        }
    }
    frame.longest_stride = std::sqrt(longest_squared);

    hashes.resize(rewind_buffer.frames.size());
    hashes[rewind_buffer.newest] = hash_of(frame);
}

}  // namespace sortie
