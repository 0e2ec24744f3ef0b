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

/// A pack's definitions. Each field is the TOML table of the same name. Here and in every struct
/// within it, the comment above a field is what the reference and the schema say of that key.
struct Content {
    /// The rules and the budgets of a whole match. See docs/packs.md.
    MatchRules match;
    /// What goes into a level that lacks markers, and what a marker places if it names no
    /// definition. See docs/levels.md.
    FurnishRules furnish;
    /// How armour reduces damage. See docs/damage.md.
    ArmourRules armour;
    /// How weapons and items on the ground are taken, and how long they stay. See docs/agents.md.
    PickupRules pickups;
    /// How far sounds carry, and how much light exposes a player. See docs/senses.md.
    StealthRules stealth;
    /// How many enemies may attack one player at once, and when they change target. See
    /// docs/tactics.md.
    TacticsRules tactics;
    /// How each player's performance is measured, for hints, drops and adaptive damage. See
    /// docs/runs.md.
    AdaptationRules adaptation;
    /// A kind of player or NPC. See docs/agents.md.
    Catalogue<AgentDef> agent;
    /// An alert profile: how an enemy comes to notice a player, on a meter from 0 to 1. See
    /// docs/senses.md.
    Catalogue<AlertDef> alert;
    /// An act that a player presses a button for or a brain chooses, such as a grenade or a charge.
    /// See docs/abilities.md.
    Catalogue<AbilityDef> ability;
    /// A position query: how a behaviour tree picks a place to stand or to hover. See
    /// docs/tactics.md.
    Catalogue<QueryDef> query;
    /// Something that an agent has for a while, such as a poison, a buff or a perk. See
    /// docs/statuses.md.
    Catalogue<StatusDef> status;
    /// A weapon that an agent carries and fires. See docs/weapons.md.
    Catalogue<WeaponDef> weapon;
    /// A scope or a flashlight for a weapon. See docs/weapons.md.
    Catalogue<AttachmentDef> attachment;
    /// Something that a player uses up by walking over it, such as a bandage. See docs/agents.md.
    Catalogue<ItemDef> item;
    /// A loot table: a weighted draw of one weapon or item. See docs/agents.md.
    Catalogue<LootDef> loot;
    /// An object in the level that a player uses, such as a lever or a locker. See docs/agents.md.
    Catalogue<UsableDef> usable;
    /// What a weapon or an ability fires. See docs/projectiles.md.
    Catalogue<ProjectileDef> projectile;
    /// A curve for a projectile to follow. See docs/projectiles.md.
    Catalogue<PathDef> path;
    /// A salvo: projectiles that are fired together in a shape. See docs/patterns.md.
    Catalogue<SalvoDef> wave;
    /// Salvos with delays between them, or a BulletML file. See docs/patterns.md.
    Catalogue<PatternDef> pattern;
    /// An explosion, whose damage falls with distance. See docs/props.md.
    Catalogue<BlastDef> blast;
    /// A loose rigid body, such as a barrel or a box. See docs/props.md.
    Catalogue<PropDef> prop;
    /// A ball of flame that grows, hurts and spreads. See docs/fire.md.
    Catalogue<FireDef> fire;
    /// Something that stands in the level and can burn, but blocks nothing. See docs/fire.md.
    Catalogue<SceneryDef> scenery;
    /// A fight in which enemies come in waves. See docs/encounters.md.
    Catalogue<EncounterDef> encounter;
    /// One of the pack's levels. See docs/level-scripts.md.
    Catalogue<LevelDef> level;
    /// A level script: actions that run on an event in one level. See docs/level-scripts.md.
    Catalogue<LevelScriptDef> script;
    /// A task that players are shown. See docs/level-scripts.md.
    Catalogue<ObjectiveDef> objective;
    /// A piece of story that a level script shows. See docs/level-scripts.md.
    Catalogue<NarrationDef> narration;
    /// Advice for a player who neglects a mechanic. See docs/runs.md.
    Catalogue<HintDef> hint;
    /// A difficulty setting. See docs/runs.md.
    Catalogue<DifficultyDef> difficulty;
    /// A player's class, which a join token or a script chooses. See docs/runs.md.
    Catalogue<LoadoutDef> loadout;
    /// A piece of state that Lua scripts keep. See docs/scripts.md.
    Catalogue<VariableDef> variable;
    /// A message between Lua scripts and clients. See docs/scripts.md.
    Catalogue<MessageDef> message;
    /// A kind of marker of the pack's own, or more keys for one of Sortie's kinds. See
    /// docs/levels.md.
    Catalogue<MarkerDef> marker;
    /// A side in the fighting, besides `players` and `enemies`. See docs/factions.md.
    Catalogue<FactionDef> faction;
    /// A kind of harm of the pack's own, such as acid. See docs/damage.md.
    Catalogue<DamageTypeDef> damage_type;
    /// A sphere that lasts, and hurts or heals those in it. See docs/damage.md.
    Catalogue<AreaDef> area;
    /// A button of the pack's own, which sets off abilities. See docs/abilities.md.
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
