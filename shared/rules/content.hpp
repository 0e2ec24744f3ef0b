#pragma once

#include "shared/content/pack.hpp"
#include "shared/rules/abilities/ability_def.hpp"
#include "shared/rules/agents/agent_def.hpp"
#include "shared/rules/blasts/blast.hpp"
#include "shared/rules/encounters/encounter.hpp"
#include "shared/rules/fire/fire.hpp"
#include "shared/rules/match/match_rules.hpp"
#include "shared/rules/patterns/pattern_defs.hpp"
#include "shared/rules/projectiles/projectile.hpp"
#include "shared/rules/props/prop.hpp"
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

    std::string fault() const {
        return status.names.size() > max_statuses ? "a pack may define at most 28 statuses" : "";
    }
};
SORTIE_FIELDS(Content, match, furnish, armour, pickups, stealth, tactics, agent, alert, ability,
              query, status, weapon, attachment, item, loot, usable, projectile, path, wave,
              pattern, blast, prop, fire, scenery, encounter);

/// Throws an InputError that lists every fault, each with its file and line.
Content read_content(const Pack& pack);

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
    } else if constexpr (Sequence<T> || FixedList<T>) {
        for (const auto& element : value) valid = valid && names_only(content, element);
    } else {
        for_each_field<Content>([&](std::string_view /*name*/, auto member) {
            if constexpr (requires { (content.*member).contains(value); }) {
                valid = (content.*member).contains(value);
            }
        });
    }
    return valid;
}

}  // namespace sortie
