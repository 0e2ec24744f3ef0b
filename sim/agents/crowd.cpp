#include "sim/agents/crowd.hpp"

namespace sortie {

void Crowd::index(const Table<Identity>& agents, const Table<Body>& bodies,
                  const Content& content) {
    grids_.resize(content.match.relations.value.count());
    npcs_.assign(grids_.size(), 0);
    for (const Faction faction : present_) grids_[faction.raw].clear();
    players_.clear();
    for (std::size_t row = 0; const auto& [id, agent] : agents) {
        const BroadphaseProxy proxy{id, content.agent[agent.def].body.at(bodies.at(id, row++))};
        const Faction faction = faction_of(agent);
        grids_[faction.raw].add(proxy);
        if (agent.seat == no_seat) {
            ++npcs_[faction.raw];
        } else {
            players_.push_back(proxy);
        }
    }
    present_.clear();
    for (std::uint16_t raw = 0; std::cmp_less(raw, grids_.size()); ++raw) {
        if (grids_[raw].is_built_empty()) continue;
        grids_[raw].build();
        if (!grids_[raw].all().empty()) present_.push_back({raw});
    }
}

}  // namespace sortie
