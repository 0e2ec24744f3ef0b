#pragma once

// How much each thing matters to one client.

#include "shared/rules/replication.hpp"

namespace sortie {

/// The place from which a client sees the match.
struct Viewpoint {
    Identity agent;  ///< Its entity is null for a spectator, and while the player has no agent.
    Vec3 position;
    Vec3 direction;  ///< This is zero if there is no agent.

    /// A client with no agent is taken to be watching the first player.
    static Viewpoint of(const OwnState& own, const View& view);
};

struct RowRelevance {
    float distance = 0;  ///< What is not an opponent counts as further away than it is.
    /// When rows cannot all be sent often, their rates are in proportion to this. The least is 1.
    float weight = 1;
    bool aimed_at = false;
    bool opponent = false;
};

RowRelevance relevance_of(Vec3 position, const Viewpoint& viewer);
RowRelevance relevance_of(const AgentView& agent, const Viewpoint& viewer);

/// The distances beyond which a crowd is not shown at all. They differ so that an agent at the edge
/// does not come and go.
struct Horizon {
    float enter = std::numeric_limits<float>::infinity();
    float leave = std::numeric_limits<float>::infinity();

    static Horizon of(const Table<AgentView>& agents, const Viewpoint& viewer, std::size_t most);
};

/// Lower ranks are sent first, and every threat goes before all that is not one.
struct EventRelevance {
    bool harmless = true;
    float rank = 0;

    friend auto operator<=>(const EventRelevance&, const EventRelevance&) = default;
};

/// The rest of a shot's flight, taken as a straight line.
struct ShotPath {
    Vec3 position;
    Vec3 stride;  ///< This is in metres a tick.
    float ticks_left = 0;
    EntityId target;  ///< Only a homing shot has one.

    static ShotPath of(const Launch& launch, Ticks age, const Content& content);
};

EventRelevance relevance_of(const Launch& launch, const ShotPath& path, const Viewpoint& viewer,
                            const MatchRules& rules);
/// This is for a salvo or a pattern, whose shots may go anywhere.
EventRelevance relevance_of(const Launch& muzzle, EntityId target, const Viewpoint& viewer,
                            const MatchRules& rules);

}  // namespace sortie
