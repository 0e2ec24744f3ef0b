#pragma once

#include "shared/core/table.hpp"
#include "shared/rules/content.hpp"
#include "sim/agents/spatial_grid.hpp"

namespace sortie {

inline constexpr std::array agent_teams{Team::players, Team::enemies};

/// Where each team's agents stood when it was last indexed.
class Crowd {
public:
    void index(const Table<Identity>& agents, const Table<Body>& bodies, const Content& content) {
        for (SpatialGrid& grid : teams_) grid.clear();
        for (const auto& [id, agent] : agents) {
            teams_.at(to_number(agent.team))
                .add({id, content.agent[agent.def].body.at(bodies.at(id))});
        }
        for (SpatialGrid& grid : teams_) grid.build();
    }

    const SpatialGrid& operator[](Team team) const { return teams_[to_number(team)]; }

private:
    std::array<SpatialGrid, agent_teams.size()> teams_;
};

}  // namespace sortie
