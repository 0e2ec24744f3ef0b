#pragma once

#include "shared/content/pack.hpp"
#include "shared/core/table.hpp"
#include "shared/rules/abilities/ability_def.hpp"
#include "shared/rules/adaptation/adaptation_defs.hpp"
#include "shared/rules/agents/agent_def.hpp"
#include "shared/rules/blasts/blast.hpp"
#include "shared/rules/encounters/encounter.hpp"
#include "shared/rules/fire/fire.hpp"
#include "shared/rules/match/match_rules.hpp"
#include "shared/rules/patterns/pattern_defs.hpp"
#include "shared/rules/plot/plot_defs.hpp"
#include "shared/rules/projectiles/projectile.hpp"
#include "shared/rules/props/prop.hpp"
#include "shared/rules/run/run_defs.hpp"
#include "shared/rules/weapons/weapon.hpp"

namespace sortie {

/// A pack's definitions. Each field is the TOML table of the same name.
struct Content {
    MatchRules match;
    FurnishRules furnish;
    ArmourRules armour;
    PickupRules pickups;
    StealthRules stealth;
    TacticsRules tactics;
    AdaptationRules adaptation;
    Catalogue<AgentDef> agent;
    Catalogue<AlertDef> alert;
    Catalogue<AbilityDef> ability;
    Catalogue<QueryDef> query;
    Catalogue<StatusDef> status;
    Catalogue<WeaponDef> weapon;
    Catalogue<AttachmentDef> attachment;
    Catalogue<ItemDef> item;
    Catalogue<LootDef> loot;
    Catalogue<UsableDef> usable;
    Catalogue<ProjectileDef> projectile;
    Catalogue<PathDef> path;
    Catalogue<WaveDef> wave;
    Catalogue<PatternDef> pattern;
    Catalogue<BlastDef> blast;
    Catalogue<PropDef> prop;
    Catalogue<FireDef> fire;
    Catalogue<SceneryDef> scenery;
    Catalogue<EncounterDef> encounter;
    Catalogue<LevelDef> level;
    Catalogue<LevelScriptDef> script;
    Catalogue<ObjectiveDef> objective;
    Catalogue<NarrationDef> narration;
    Catalogue<HintDef> hint;
    Catalogue<DifficultyDef> difficulty;
    Catalogue<LoadoutDef> loadout;

    std::string fault() const {
        return status.names.size() > max_statuses ? "a pack may define at most 28 statuses" : "";
    }
};
SORTIE_FIELDS(Content, match, furnish, armour, pickups, stealth, tactics, adaptation, agent, alert,
              ability, query, status, weapon, attachment, item, loot, usable, projectile, path,
              wave, pattern, blast, prop, fire, scenery, encounter, level, script, objective,
              narration, hint, difficulty, loadout);

/// Throws an InputError that lists every fault, each with its file and line.
Content read_content(const Pack& pack);

/// Adds the faults instead. Content that had any is fit only to find more faults with; there is
/// none if a file could not be read at all.
std::optional<Content> read_content(const Pack& pack, Faults& faults);

/// Whether every definition that `value` names is in `content`. For anything from outside.
template <class T>
bool names_only(const Content& content, const T& value) {
    bool valid = true;
    if constexpr (Record<T>) {
        for_each_field<T>([&](std::string_view /*name*/, auto member) {
            valid = valid && names_only(content, value.*member);
        });
    } else if constexpr (requires { (*value).raw; }) {
        valid = !value || names_only(content, *value);
    } else if constexpr (EntityTable<T>) {
        for (const auto& row : value.rows()) valid = valid && names_only(content, row);
    } else if constexpr (Sequence<T> || FixedList<T>) {
        for (const auto& element : value) valid = valid && names_only(content, element);
    } else if constexpr (Wrapper<T>) {
        for_each_field<Content>([&](std::string_view /*name*/, auto member) {
            if constexpr (requires { (content.*member).contains(value); }) {
                valid = (content.*member).contains(value);
            }
        });
    }
    return valid;
}

}  // namespace sortie
