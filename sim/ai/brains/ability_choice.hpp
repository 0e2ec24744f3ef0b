#pragma once

#include "shared/rules/combat/ability_score.hpp"
#include "sim/scripts.hpp"
#include "sim/world.hpp"

namespace sortie {

/// One agent's view of its abilities. It changes nothing, so it can also explain.
class AbilityScorer {
public:
    /// The scripts, if the pack has any, must be attached to this world.
    AbilityScorer(EntityId agent, const World& world, const Crowd& crowd, const Stage& stage,
                  Scripts* scripts);

    /// Scores one ability, whatever the target's tags.
    AbilityScore appraise(DefId<AbilityDef> id) const;

    /// Picks the highest score. Among equals, the first that is listed wins.
    MaybeId<AbilityDef> choose() const;

    /// Scores each of the agent's abilities once.
    std::vector<AbilityScore> appraise_all() const;

private:
    template <class Visit>
    void for_each_offered(const Visit& visit) const;
    float value_of(const Consideration& consideration) const;
    float least_ally_health() const;
    float enemies_near_target() const;

    const World& world_;
    const Crowd& crowd_;
    const Stage& stage_;
    Scripts* scripts_;
    const Identity& self_;
    const AgentDef& def_;
    const Awareness& mind_;
    float range_;
};

}  // namespace sortie
