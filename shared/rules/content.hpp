#pragma once

#include "shared/content/pack.hpp"
#include "shared/core/descriptor.hpp"
#include "shared/core/table.hpp"
#include "shared/rules/agent_def.hpp"
#include "shared/rules/combat/ability_def.hpp"
#include "shared/rules/combat/area.hpp"
#include "shared/rules/combat/blast.hpp"
#include "shared/rules/combat/fire.hpp"
#include "shared/rules/combat/patterns/pattern_defs.hpp"
#include "shared/rules/combat/projectiles/projectile.hpp"
#include "shared/rules/combat/weapons/weapon.hpp"
#include "shared/rules/match_rules.hpp"
#include "shared/rules/mode/adaptation_defs.hpp"
#include "shared/rules/mode/encounter.hpp"
#include "shared/rules/mode/level_script_defs.hpp"
#include "shared/rules/mode/run_defs.hpp"
#include "shared/rules/mode/script_defs.hpp"
#include "shared/rules/scene/prop.hpp"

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
    Catalogue<SalvoDef> wave;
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
    Catalogue<VariableDef> variable;
    Catalogue<MessageDef> message;
    Catalogue<MarkerDef> marker;
    Catalogue<FactionDef> faction;
    Catalogue<DamageTypeDef> damage_type;
    Catalogue<AreaDef> area;
    Catalogue<ButtonDef> button;

    std::string fault() const {
        if (faction.names.size() > max_factions) return "a pack may define at most 256 factions";
        if (button.names.size() > max_pack_buttons) return "a pack may define at most 16 buttons";
        return status.names.size() > max_statuses ? "a pack may define at most 256 statuses" : "";
    }
};
SORTIE_FIELDS(Content, match, furnish, armour, pickups, stealth, tactics, adaptation, agent, alert,
              ability, query, status, weapon, attachment, item, loot, usable, projectile, path,
              wave, pattern, blast, prop, fire, scenery, encounter, level, script, objective,
              narration, hint, difficulty, loadout, variable, message, marker, faction, damage_type,
              area, button);

/// Lists each faction's name by its number. Those that no agent can be in are empty.
std::vector<std::string_view> faction_names(const Content& content);
/// Gives the name of the weapon or the ability, or nothing if it is neither.
std::string_view name_of(Means means, const Content& content);

/// Throws an InputError that lists every fault, each with its file and line.
Content read_content(const Pack& pack);

/// Adds the faults instead. Content that had any is fit only to find more faults with; there is
/// none if a file could not be read at all.
std::optional<Content> read_content(const Pack& pack, Faults& faults);

/// Whether every definition that `value` names is in `content`. Ask it of anything from outside.
bool validate_ids(const Content& content, AnyValue value);

template <class T>
bool validate_ids(const Content& content, const T& value) {
    return validate_ids(content, AnyValue::of(value));
}

}  // namespace sortie
