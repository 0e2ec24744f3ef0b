#pragma once

// The names that release 1 gave to things under shared/ that have since been renamed. Only an
// installed SDK includes this. Fields are never renamed, since they are also saved columns and JSON
// keys.

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>

namespace sortie {

using Briefing = struct MatchStatus;
using Clearing = struct ClearFlight;
using Course = struct HomingState;
using DialOptions = struct ConnectOptions;
enum class ConnectState : std::uint8_t;
using DialState = ConnectState;
using Dialer = class Connector;
enum class WaypointTask : std::uint8_t;
using Errand = WaypointTask;
using Figure = struct Hitbox;
using Notices = struct ReliableEvents;
using Outlook = struct AimContext;
using Place = struct SourceLocation;
using Precise = struct Vec3d;
using ScriptDef = struct BulletmlDef;
using ScriptNews = struct BulletmlUpdate;
enum class BulletmlPlane : std::uint8_t;
using ScriptPlane = BulletmlPlane;
using ScriptRun = struct BulletmlRun;
using ScriptStart = struct BulletmlStart;
using ScriptTick = struct BulletmlTick;
using ScriptedBullet = struct BulletmlBullet;
using ScriptedShots = class BulletmlShots;
using Shove = struct PendingKnockback;
using Sighting = struct LookHit;
using Sights = struct AimState;
using SpawnTickets = struct SpawnQuota;
using Standing = struct RunStatus;
using Suspects = struct CandidateTriangles;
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

SORTIE_RENAMED_FUNCTION(await_shove, await_knockback)
SORTIE_RENAMED_FUNCTION(expand_waves, expand_salvos)
SORTIE_RENAMED_FUNCTION(names_only, validate_ids)
SORTIE_RENAMED_FUNCTION(pack_notices, pack_reliable_events)
SORTIE_RENAMED_FUNCTION(unpack_notices, unpack_reliable_events)

namespace message {

struct ReliableEvents;
using Notices = ReliableEvents;

}  // namespace message

namespace bulletml {

using Place2 = struct Vec2d;
using Script = struct Document;

}  // namespace bulletml

}  // namespace sortie
