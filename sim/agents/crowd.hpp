#pragma once

#include "shared/core/prefetch.hpp"
#include "shared/core/table.hpp"
#include "shared/rules/content.hpp"
#include "sim/agents/spatial_grid.hpp"

namespace sortie {

inline Vec3 centre_of(const Identity& agent, const Table<Body>& bodies, const Content& content) {
    return content.agent[agent.def].body.at(bodies.at(agent.entity)).centre();
}

/// Picks agents by what they are to someone.
struct Reach {
    const Identity& source;
    Affects affects;
    const MatchRules& rules;
};

/// Where each faction's agents stood when they were last indexed.
class Crowd {
public:
    void index(const Table<Identity>& agents, const Table<Body>& bodies, const Content& content);

    /// Lists the factions that have any agent, in order.
    std::span<const Faction> factions() const { return present_; }
    const SpatialGrid& operator[](Faction faction) const { return grids_[faction.raw]; }
    /// Lists the agents that have a seat, in any faction.
    std::span<const BroadphaseProxy> players() const { return players_; }
    bool has_npcs(Faction faction) const { return npcs_[faction.raw] > 0; }

    /// Visits the agents that may be within the radius, of those that are affected.
    template <class Visit>
    void near(const Reach& reach, Vec3 centre, float radius, const Visit& visit) const {
        const bool with_self = reach.affects.has(Affected::self);
        for (const Faction faction : present_) {
            const bool wanted =
                reach.affects.has(affected_as(reach.rules.relation(reach.source, faction)));
            if (!wanted && !(with_self && faction == faction_of(reach.source))) continue;
            (*this)[faction].near(centre, radius, [&](const BroadphaseProxy& agent) {
                if (agent.id == reach.source.entity ? with_self : wanted) visit(agent);
            });
        }
    }

    void prefetch(int wave) const { prefetch_owned(wave, grids_, npcs_, present_, players_); }

private:
    std::vector<SpatialGrid> grids_;
    std::vector<std::size_t> npcs_;
    std::vector<Faction> present_;
    std::vector<BroadphaseProxy> players_;
};

}  // namespace sortie
