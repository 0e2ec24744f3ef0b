#pragma once

// The names that release 1 gave to things that have since been renamed. Only an installed SDK
// includes this. Fields are never renamed, since they are also saved columns and JSON keys.

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>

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
using Briefing = struct MatchStatus;
using ChunkPlace = struct ChunkLocation;
using Clearing = struct ClearFlight;
using Combat = struct CombatState;
using Council = struct BrainContext;
using Course = struct HomingState;
using DialOptions = struct ConnectOptions;
enum class ConnectState : std::uint8_t;
using DialState = ConnectState;
using Dialer = class Connector;
enum class WaypointTask : std::uint8_t;
using Errand = WaypointTask;
using Figure = struct Hitbox;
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
using Notices = struct ReliableEvents;
enum class AbilityBlocker : std::uint8_t;
using Objection = AbilityBlocker;
using Observed = struct PlayerModelInputs;
using Outlook = struct AimContext;
using Place = struct SourceLocation;
using Placed = struct MarkerInstance;
using Plights = struct StatusInputs;
using Plot = struct LevelScriptProgress;
using Precise = struct Vec3d;
using Presence = struct BroadphaseProxy;
using PresenceGrid = class SpatialGrid;
using Ranks = struct SquadInputs;
using Rivals = struct TicketInputs;
using Rota = struct RoundRobinBudget;
using Rotas = struct RoundRobinBudgets;
using RunningScript = struct RunningBulletml;
using Scene = struct SightInputs;
using ScriptDef = struct BulletmlDef;
using ScriptNews = struct BulletmlUpdate;
enum class BulletmlPlane : std::uint8_t;
using ScriptPlane = BulletmlPlane;
using ScriptRun = struct BulletmlRun;
using ScriptStart = struct BulletmlStart;
using ScriptState = struct LevelScriptState;
using ScriptTick = struct BulletmlTick;
using ScriptedBullet = struct BulletmlBullet;
using ScriptedShots = class BulletmlShots;
using Shove = struct PendingKnockback;
using Sighting = struct LookHit;
using Sights = struct AimState;
using SpawnTickets = struct SpawnQuota;
using Standing = struct RunStatus;
using Story = struct LevelProgress;
using Strain = struct PoiseDamage;
using Suspects = struct CandidateTriangles;
using Takers = struct ItemTables;
using Targets = struct ProjectileInputs;
using Trail = struct PierceRecord;
using Users = struct InteractionInputs;
using WaveDef = struct SalvoDef;
using WaveMember = struct SalvoMember;
using Whereabouts = struct HomingTarget;
using ReclaimTicket = std::array<std::uint8_t, 16>;
using WaveFault = std::function<void(const std::string&, const std::string&)>;

inline constexpr std::size_t max_notices_per_list = 65'536;
inline constexpr std::size_t max_wave_size = 4096;
inline constexpr int max_wave_nesting = 8;
inline constexpr std::size_t max_pack_wave_members = 262'144;
inline constexpr std::size_t max_script_runs = 256;

// The new name is looked up where the old one is called, by the types of its arguments.
#define SORTIE_RENAMED_FUNCTION(released, present)             \
    template <class... Arguments>                              \
    decltype(auto) released(Arguments&&... arguments) {        \
        return present(std::forward<Arguments>(arguments)...); \
    }

SORTIE_RENAMED_FUNCTION(add_notices, add_reliable_events)
SORTIE_RENAMED_FUNCTION(await_shove, await_knockback)
SORTIE_RENAMED_FUNCTION(briefing_of, match_status_of)
SORTIE_RENAMED_FUNCTION(catching_up, catch_up_events)
SORTIE_RENAMED_FUNCTION(check_plot, check_level_scripts)
SORTIE_RENAMED_FUNCTION(expand_waves, expand_salvos)
SORTIE_RENAMED_FUNCTION(keep_apart, separate_agents)
SORTIE_RENAMED_FUNCTION(lamps_of, lights_of)
SORTIE_RENAMED_FUNCTION(muster, update_squads)
SORTIE_RENAMED_FUNCTION(names_only, validate_ids)
SORTIE_RENAMED_FUNCTION(pack_notices, pack_reliable_events)
SORTIE_RENAMED_FUNCTION(place_of, nav_point_of)
SORTIE_RENAMED_FUNCTION(random_place, random_nav_point)
SORTIE_RENAMED_FUNCTION(run_scripts, run_bulletml)
SORTIE_RENAMED_FUNCTION(stop_scripts, stop_bulletml)
SORTIE_RENAMED_FUNCTION(strain_poise, apply_poise_damage)
SORTIE_RENAMED_FUNCTION(unpack_notices, unpack_reliable_events)
SORTIE_RENAMED_FUNCTION(whereabouts_known, believed_position)
SORTIE_RENAMED_FUNCTION(whereabouts_of, homing_target_of)

namespace message {

struct ReliableEvents;
using Notices = ReliableEvents;

}  // namespace message

namespace bulletml {

using Place2 = struct Vec2d;
using Script = struct Document;

}  // namespace bulletml

#undef SORTIE_RENAMED_FUNCTION

}  // namespace sortie
