#pragma once

#include "shared/core/table.hpp"
#include "shared/rules/agents/hitbox.hpp"
#include "shared/rules/agents/identity.hpp"
#include "shared/rules/agents/movement.hpp"
#include "shared/rules/content.hpp"

namespace sortie {

/// Where the agents stood at the end of one tick's movement.
struct RewindFrame {
    std::vector<Hitbox> figures;  ///< In id order.
    float longest_stride = 0;     ///< The farthest that any moved since the frame before.
};
SORTIE_FIELDS(RewindFrame, figures, longest_stride);

/// The recent past, so that a player's shots and body meet agents where that player saw them.
/// A respawned agent has a new id, so no shot reaches back across the jump.
struct RewindBuffer {
    std::vector<RewindFrame> frames = std::vector<RewindFrame>(1);  ///< A ring.
    std::uint32_t newest = 0;

    static std::size_t length(const MatchRules& rules) {
        return std::max(rules.max_rewind.ticks, 1) + 1;
    }

    /// Null if the agent did not exist then.
    const Hitbox* hitbox(EntityId id, Ticks ago) const;
    /// This is the released name of `hitbox`.
    const Hitbox* figure(EntityId id, Ticks ago) const { return hitbox(id, ago); }

    /// No agent is further than this from where it was.
    float drift(Ticks ago) const;

    const RewindFrame& frame(Ticks ago) const;
};
SORTIE_FIELDS(RewindBuffer, frames, newest);

/// A frame never changes, so each is hashed once, into its place in this cache.
using FrameHashes = std::vector<std::optional<std::uint64_t>>;

void remember_positions(RewindBuffer& rewind_buffer, FrameHashes& hashes,
                        const Table<Identity>& agents, const Table<Body>& bodies,
                        const Table<Intent>& intents, const Content& content);

}  // namespace sortie
