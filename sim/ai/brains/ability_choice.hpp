#pragma once

#include "sim/scripts.hpp"
#include "sim/world.hpp"

namespace sortie {

/// Why an ability is not to be used now, in the order of the tests.
SORTIE_ENUM(AbilityBlocker, none, not_for_target, unable, no_target, too_near, too_far,
            out_of_sight, cooling_down, enough_minions, scored_zero, trace_failed);

struct AbilityScore {
    DefId<AbilityDef> ability;
    AbilityBlocker objection = AbilityBlocker::none;
    float score = 0;
    std::size_t trace = 0;  ///< This is the index of the trace that failed.
};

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
    AbilityBlocker filter(DefId<AbilityDef> id) const;
    float value_of(const Consideration& consideration) const;
    bool passes(const TraceDef& trace) const;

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
