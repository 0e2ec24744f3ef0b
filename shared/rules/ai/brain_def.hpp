#pragma once

#include <memory>

#include "shared/rules/ai/tactics_defs.hpp"

namespace sortie {

struct AbilityDef;
struct Tree;

/// The abilities to choose among, against a target that has all of the tags.
struct AbilityRow {
    /// The entry fits a target that has all of these tags. A tag is a status, `airborne`,
    /// `crouching` or `blocking`.
    std::vector<std::string> target;
    /// The abilities to choose among against such a target.
    std::vector<Ref<AbilityDef>> choose;
    Derived<std::vector<std::uint16_t>> tags;
};
SORTIE_FIELDS(AbilityRow, target, choose, tags);

struct BrainDef {
    /// Its behaviour tree, by the file's path from the pack's root. Without this, it runs the
    /// standard tree.
    std::string tree;
    Derived<std::shared_ptr<const Tree>> compiled;
    /// More abilities for it to choose among, by the state of its target. The first entry that fits
    /// counts.
    std::vector<AbilityRow> abilities;
    /// Makes it the leader of a squad.
    std::optional<SquadDef> squad;
    /// Whether a leader can recruit it into a squad. A leader cannot also follow.
    bool follows = false;

    /// The node `Strafe` closes to this many metres from the target, and then circles.
    Real<0, 1000> fighting_distance = 10;
    /// The time from seeing a target until it first attacks.
    Seconds<0, 60> reaction = 0.4F;
    /// The mean time between its changes of direction while it strafes.
    Seconds<0.05, 60> strafe_time = 1.5F;
    /// Whether it sprints while it hunts with no one in sight.
    bool sprints = false;
    /// The chance that it notices a shot, a strike or a charge that is aimed at it, for the node
    /// `Dodge`.
    Real<0, 1> dodge_chance = 0;
    /// The chance that an NPC dashes at a change of direction.
    Real<0, 1> dash_chance = 0;
    /// The chance that it blocks at a change of direction.
    Real<0, 1> block_chance = 0;
    /// The chance that it crouches at a change of direction.
    Real<0, 1> crouch_chance = 0;

    std::string fault() const {
        return squad && follows ? "one who leads a 'squad' cannot also be one who 'follows'" : "";
    }
};
SORTIE_FIELDS(BrainDef, tree, compiled, abilities, squad, follows, fighting_distance, reaction,
              strafe_time, sprints, dodge_chance, dash_chance, block_chance, crouch_chance);

}  // namespace sortie
