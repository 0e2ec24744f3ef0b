#pragma once

#include <deque>
#include <map>

#include "shared/level/shapes.hpp"
#include "shared/rules/agents/hitbox.hpp"
#include "shared/rules/replication.hpp"

namespace sortie {

/// An agent at some moment, between two snapshots.
struct SeenAgent {
    EntityId id;
    Capsule body;
    Vec3 velocity;
    float yaw = 0;
    float pitch = 0;
    AgentStatus status;
    bool gone = false;  ///< It was there at this moment, but is known to have died or left since.

    Hitbox hitbox() const {
        return {id, body, status.def, CoarseAngle::of(yaw), status.team, status.faction};
    }
    Hitbox figure() const { return hitbox(); }  ///< This is its released name.
};

/// The recent positions of every agent that snapshots have shown.
class AgentTracks {
public:
    explicit AgentTracks(const Content& content) : content_(content) {}

    /// `sure` holds the agents that are known to have been where it says at `tick`.
    void add(Tick tick, const Table<AgentView>& sure, const Table<AgentView>& all);
    void mark_gone(EntityId id, Tick tick);

    /// Interpolates the agents, in id order. Past an agent's newest position it is extrapolated for
    /// a moment, and then stands still.
    std::vector<SeenAgent> at(double tick) const;

private:
    struct Sample {
        Tick tick = 0;
        AgentView view;
    };
    struct Track {
        std::deque<Sample> samples;
        std::optional<Tick> gone_at;
    };

    SeenAgent sample(EntityId id, const Track& track, double tick) const;

    const Content& content_;
    std::map<EntityId, Track> tracks_;
};

}  // namespace sortie
