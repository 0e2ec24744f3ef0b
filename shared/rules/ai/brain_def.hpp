#pragma once

#include <memory>

#include "shared/rules/ai/tactics_defs.hpp"

namespace sortie {

struct AbilityDef;
struct Tree;

/// The abilities to choose among, against a target that has all of the tags.
struct AbilityRow {
    std::vector<std::string> target;
    std::vector<Ref<AbilityDef>> choose;
    Derived<std::vector<std::uint16_t>> tags;
};
SORTIE_FIELDS(AbilityRow, target, choose, tags);

struct BrainDef {
    std::string tree;  ///< This names a file in the pack. If it is empty, the standard tree runs.
    Derived<std::shared_ptr<const Tree>> compiled;
    std::vector<AbilityRow> abilities;  ///< The first row that fits the target counts.
    std::optional<SquadDef> squad;      ///< With this, the agent leads a squad.
    bool follows = false;               ///< It can be recruited into a squad.

    Real<0, 1000> fighting_distance = 10;  ///< It closes to this, then circles its target.
    Seconds<0, 60> reaction = 0.4F;  ///< This passes between seeing a target and the first shot.
    Seconds<0.05, 60> strafe_time = 1.5F;  ///< The mean time between changes of direction.
    bool sprints = false;                  ///< It sprints while it hunts with no one in sight.
    Real<0, 1> dodge_chance = 0;           ///< This is the chance that it sees an attack coming.
    // The chances that it does each of these at a change of direction.
    Real<0, 1> dash_chance = 0;
    Real<0, 1> block_chance = 0;
    Real<0, 1> crouch_chance = 0;

    std::string fault() const {
        return squad && follows ? "one who leads a 'squad' cannot also be one who 'follows'" : "";
    }
};
SORTIE_FIELDS(BrainDef, tree, compiled, abilities, squad, follows, fighting_distance, reaction,
              strafe_time, sprints, dodge_chance, dash_chance, block_chance, crouch_chance);

}  // namespace sortie
