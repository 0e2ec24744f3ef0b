#pragma once

#include <boost/container/static_vector.hpp>

#include "shared/core/random.hpp"
#include "sim/agents/awareness.hpp"
#include "sim/agents/crowd.hpp"
#include "sim/stage.hpp"

namespace sortie {

/// A squad's row is keyed by its leader.
struct Squad {
    boost::container::static_vector<EntityId, max_soldiers> soldiers;
    Angle facing;
};
SORTIE_FIELDS(Squad, soldiers, facing);

/// A row for each agent that can be recruited.
struct Follower {
    EntityId leader;
    Vec3 post;  ///< This is its position in the formation.
};
SORTIE_FIELDS(Follower, leader, post);

struct SquadInputs {
    const Table<Identity>& agents;
    const Table<Body>& bodies;
    const Table<AimState>& sights;
    const Table<Awareness>& awareness;
    const Crowd& crowd;
};

/// Frees the soldiers of dead leaders. Each time that a leader looks, it drops its dead, recruits
/// at most one more, and gives each its post.
void update_squads(Table<Squad>& squads, Table<Follower>& followers, Random& random,
                   const SquadInputs& inputs, const Stage& stage, Tick now);

}  // namespace sortie
