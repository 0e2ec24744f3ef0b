#pragma once

// These released names are kept from clients, so that a client's own Scene or Frame does not meet
// them.

#include "released/shared_names.hpp"

namespace sortie {

using Affliction = struct TimedStatus;
using Afflictions = struct TimedStatuses;
using Airborne = struct FlyingInputs;
using Appraisal = struct AbilityScore;
using Appraiser = class AbilityScorer;
using Arena = struct CastInputs;
using Bearers = struct ExposureInputs;
using Belongings = struct RemainsInputs;
using Blow = struct RecentHit;
using Brawlers = struct MeleeInputs;
using ChunkPlace = struct ChunkLocation;
using Combat = struct CombatState;
using Council = struct BrainContext;
using Frame = struct RewindFrame;
using Fray = struct EncounterInputs;
using Glimpse = struct ViewHeader;
using Going = struct NavigationInputs;
using History = struct RewindBuffer;
using Hosts = struct FireInputs;
using Infliction = struct StatusRequest;
using Inquiry = struct PositionQuery;
using Lamp = struct LightSource;
using Listeners = struct HearingInputs;
using Lookers = struct AimInputs;
using Loose = struct DroppedBody;
using Mark = struct AttackTarget;
enum class AbilityBlocker : std::uint8_t;
using Objection = AbilityBlocker;
using Observed = struct PlayerModelInputs;
using Placed = struct MarkerInstance;
using Plights = struct StatusInputs;
using Plot = struct LevelScriptProgress;
using Presence = struct BroadphaseProxy;
using PresenceGrid = class SpatialGrid;
using Ranks = struct SquadInputs;
using Rivals = struct TicketInputs;
using Rota = struct RoundRobinBudget;
using Rotas = struct RoundRobinBudgets;
using RunningScript = struct RunningBulletml;
using Scene = struct SightInputs;
using ScriptState = struct LevelScriptState;
using Story = struct LevelProgress;
using Strain = struct PoiseDamage;
using Takers = struct ItemTables;
using Targets = struct ProjectileInputs;
using Trail = struct PierceRecord;
using Users = struct InteractionInputs;

SORTIE_RENAMED_FUNCTION(add_notices, add_reliable_events)
SORTIE_RENAMED_FUNCTION(briefing_of, match_status_of)
SORTIE_RENAMED_FUNCTION(catching_up, catch_up_events)
SORTIE_RENAMED_FUNCTION(check_plot, check_level_scripts)
SORTIE_RENAMED_FUNCTION(keep_apart, separate_agents)
SORTIE_RENAMED_FUNCTION(lamps_of, lights_of)
SORTIE_RENAMED_FUNCTION(muster, update_squads)
SORTIE_RENAMED_FUNCTION(place_of, nav_point_of)
SORTIE_RENAMED_FUNCTION(random_place, random_nav_point)
SORTIE_RENAMED_FUNCTION(run_scripts, run_bulletml)
SORTIE_RENAMED_FUNCTION(stop_scripts, stop_bulletml)
SORTIE_RENAMED_FUNCTION(strain_poise, apply_poise_damage)
SORTIE_RENAMED_FUNCTION(whereabouts_known, believed_position)
SORTIE_RENAMED_FUNCTION(whereabouts_of, homing_target_of)

}  // namespace sortie
