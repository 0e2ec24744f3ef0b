#pragma once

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
    /// Whatever was being shown at `shown_tick` moves on from there with no jump.
    void add(Tick tick, const Table<AgentView>& sure, const Table<AgentView>& all,
             double shown_tick = 0);
    void mark_gone(EntityId id, Tick tick);

    /// Interpolates the agents, in id order. Past an agent's newest position it is extrapolated for
    /// about as long as its last update took to come, and then stands still.
    std::vector<SeenAgent> at(double tick) const;

private:
    struct Sample {
        Tick tick = 0;
        AgentView view;
    };
    /// What is left of a wrong guess, which fades evenly over so many ticks.
    struct Error {
        Vec3 offset;
        double since = 0;
        double ticks = 0;

        Vec3 at(double tick) const;
    };
    struct Track {
        std::vector<Sample> samples;
        Error error;
        std::optional<Tick> gone_at;
        bool out_of_view = false;  ///< Its row was removed, but it may yet come back.
    };

    void extend(Track& track, const Sample& next, double shown_tick) const;
    SeenAgent sample(EntityId id, const Track& track, double tick) const;

    const Content& content_;
    std::map<EntityId, Track> tracks_;
};

}  // namespace sortie
