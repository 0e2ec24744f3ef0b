#pragma once

#include "shared/core/table.hpp"
#include "shared/rules/agents/figure.hpp"
#include "shared/rules/agents/identity.hpp"
#include "shared/rules/content.hpp"
#include "shared/rules/movement/movement.hpp"

namespace sortie {

/// Where the agents stood at the end of one tick's movement.
struct Frame {
    std::vector<Figure> figures;  ///< In id order.
    float longest_stride = 0;     ///< The farthest that any moved since the frame before.
};
SORTIE_FIELDS(Frame, figures, longest_stride);

/// The recent past, so that a player's shots and body meet agents where that player saw them.
/// A respawned agent has a new id, so no shot reaches back across the jump.
struct History {
    std::vector<Frame> frames = std::vector<Frame>(1);  ///< A ring.
    std::uint32_t newest = 0;

    static std::size_t length(const MatchRules& rules) {
        return std::max(rules.max_rewind.ticks, 1) + 1;
    }

    /// Null if the agent did not exist then.
    const Figure* figure(EntityId id, Ticks ago) const;

    /// No agent is further than this from where it was.
    float drift(Ticks ago) const;

    const Frame& frame(Ticks ago) const;
};
SORTIE_FIELDS(History, frames, newest);

/// A frame never changes, so each is hashed once, into its place in this cache.
using FrameHashes = std::vector<std::optional<std::uint64_t>>;

void remember_positions(History& history, FrameHashes& hashes, const Table<Identity>& agents,
                        const Table<Body>& bodies, const Table<Intent>& intents,
                        const Content& content);

}  // namespace sortie
