#pragma once

#include <vector>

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
    /// Works as `at` does, but only once for the same tick. The list lasts until the next call.
    std::span<const SeenAgent> at_tick(Tick tick) const;

    void prefetch(int wave) const;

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
        EntityId id;
        Tick first_tick = 0;  ///< This is that of the first sample.
        std::vector<Sample> samples;
        Error error;
        std::optional<Tick> gone_at;
        bool out_of_view = false;  ///< Its row was removed, but it may yet come back.
    };

    void list(double tick, std::vector<SeenAgent>& agents) const;
    void extend(Track& track, const Sample& next, double shown_tick) const;
    SeenAgent sample(const Track& track, double tick) const;

    const Content& content_;
    std::vector<Track> tracks_;  // These are in the order of their ids.
    mutable std::optional<Tick> listed_tick_;
    mutable std::vector<SeenAgent> listed_;
};

}  // namespace sortie
