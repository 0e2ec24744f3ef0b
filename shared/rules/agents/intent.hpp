#pragma once

#include "shared/core/quantised.hpp"
#include "shared/core/tick.hpp"

namespace sortie {

/// What an agent means to do this tick. A player's comes from a command and an NPC's from its
/// brain; from there on the same rules serve both.
struct Intent {
    Vec3 move;  ///< Level, in world axes. Length 1 is full speed.
    Aim aim;
    std::uint32_t sequence = 0;  ///< With the agent and the pellet, the key of a shot.
    Ticks rewind = 0;            ///< How far in the past it, and its shots, meet other agents.
    std::uint8_t weapon = 0;
    bool jump = false;
    bool fire = false;
    bool may_climb = true;
    bool carried = false;  ///< A climb has moved it in this tick, so it does not also walk.
    bool waiting = false;  ///< Its command is late, so it skips this tick instead of guessing.
};
SORTIE_FIELDS(Intent, move, aim, sequence, rewind, weapon, jump, fire, may_climb, carried, waiting);

/// One tick of a player's controls, as sent and as recorded.
struct Input {
    std::uint32_t sequence = 0;
    Tick view_tick = 0;      ///< The tick at which the player saw the other agents.
    std::int8_t move_x = 0;  ///< 127 is full speed.
    std::int8_t move_z = 0;
    Aim aim;
    std::uint8_t weapon = 0;
    bool jump = false;
    bool fire = false;
};
SORTIE_FIELDS(Input, sequence, view_tick, move_x, move_z, aim, weapon, jump, fire);

inline constexpr Angle steepest_pitch = Angle::of(89);

/// Clamps the speed and the pitch. The rewind is the server's to fill in.
inline Intent intent_of(const Input& input) {
    const auto pitch =
        std::clamp<int>(input.aim.pitch.raw, -steepest_pitch.raw, steepest_pitch.raw);
    const Vec3 stick{static_cast<float>(input.move_x), 0, static_cast<float>(input.move_z)};
    return {.move = limited(stick / 127, 1),
            .aim = {input.aim.yaw, {static_cast<std::int16_t>(pitch)}},
            .sequence = input.sequence,
            .weapon = input.weapon,
            .jump = input.jump,
            .fire = input.fire};
}

}  // namespace sortie
