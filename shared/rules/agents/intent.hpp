#pragma once

#include <algorithm>

#include "shared/core/entity.hpp"
#include "shared/core/quantised.hpp"
#include "shared/core/tick.hpp"

namespace sortie {

/// Each is true for as long as it is held. They seldom change, and so mostly cost one bit together.
struct Buttons {
    bool dash = false;
    bool crouch = false;
    bool sprint = false;
    bool reload = false;
    bool swap_projectile = false;
    bool drop = false;
    bool scope = false;
    bool light = false;
    bool lock_on = false;
    bool melee = false;
    bool block = false;
    bool use = false;
    bool proceed = false;  ///< The narration is over, or skipped.
};
SORTIE_FIELDS(Buttons, dash, crouch, sprint, reload, swap_projectile, drop, scope, light, lock_on,
              melee, block, use, proceed);

/// Twin-stick aim: a direction on the screen of a camera.
struct Stick {
    bool active = false;
    Aim camera;
    Angle direction;  ///< 0 is up the screen, and 90 to its right.
};
SORTIE_FIELDS(Stick, active, camera, direction);

/// What the look ray met.
struct LookHit {
    static constexpr float nothing = 2000;

    EntityId agent;  ///< Null for the level.
    float distance = nothing;
};
SORTIE_FIELDS(LookHit, agent, distance);

/// What an agent means to do this tick. A player's comes from a command and an NPC's from its
/// brain; from there on the same rules serve both.
struct Intent {
    Vec3 move;  ///< Level, in world axes. Length 1 is full speed.
    Aim aim;
    Stick stick;
    std::uint32_t sequence = 0;  ///< With the agent and the pellet, the key of a shot.
    Ticks rewind = 0;            ///< How far in the past it, and its shots, meet other agents.
    float focus = 0;             ///< Where shots are to converge. Zero leaves that to the look ray.
    EntityId quarry;             ///< Whom a brain is shooting at.
    Buttons buttons;
    std::uint8_t weapon = 0;
    bool jump = false;
    bool fire = false;
    bool waiting = false;  ///< Its command is late, so it skips this tick instead of guessing.

    // Each rule of the tick leaves these for the later ones.
    bool may_climb = true;
    bool may_reload = true;
    bool carried = false;  ///< A climb has moved it, so it does not also walk.
    bool dashing = false;
    float pace = 1;  ///< Times its usual speed.
    LookHit sighting;

    std::uint16_t pack_buttons = 0;

    // A route sets these.
    bool crossing = false;  ///< It is on a link, so nothing may hold it to the navmesh.
    bool operates = false;  ///< It calls a lift or opens a door, and uses nothing else.
};
SORTIE_FIELDS(Intent, move, aim, stick, sequence, rewind, focus, quarry, buttons, weapon, jump,
              fire, waiting, may_climb, may_reload, carried, dashing, pace, sighting, pack_buttons,
              crossing, operates);

/// One tick of a player's controls, as sent and as recorded.
struct Input {
    static constexpr float focus_steps_per_metre = 32;

    std::uint32_t sequence = 0;
    Tick view_tick = 0;      ///< The tick at which the player saw the other agents.
    std::int8_t move_x = 0;  ///< 127 is full speed.
    std::int8_t move_z = 0;
    Aim aim;
    std::uint8_t weapon = 0;
    bool jump = false;
    bool fire = false;
    /// How far off the player saw the crosshair land; zero if it is not told. A crosshair on the
    /// very edge of something would otherwise converge the shot differently at the two ends.
    std::uint16_t focus = 0;
    Buttons buttons;
    Stick stick;
    std::uint16_t pack_buttons = 0;  ///< This has a bit for each of the pack's buttons, by its id.
};
SORTIE_FIELDS(Input, sequence, view_tick, move_x, move_z, aim, weapon, jump, fire, focus, buttons,
              stick, pack_buttons);

inline constexpr Angle steepest_pitch = Angle::of(89);

/// Clamps the speed and the pitch. The rewind is the server's to fill in.
inline Intent intent_of(const Input& input) {
    const auto pitch =
        std::clamp<int>(input.aim.pitch.raw, -steepest_pitch.raw, steepest_pitch.raw);
    const Vec3 push{static_cast<float>(input.move_x), 0, static_cast<float>(input.move_z)};
    return {.move = limited(push / 127, 1),
            .aim = {input.aim.yaw, {static_cast<std::int16_t>(pitch)}},
            .stick = input.stick,
            .sequence = input.sequence,
            .focus = static_cast<float>(input.focus) / Input::focus_steps_per_metre,
            .buttons = input.buttons,
            .weapon = input.weapon,
            .jump = input.jump,
            .fire = input.fire,
            .pack_buttons = input.pack_buttons};
}

}  // namespace sortie
