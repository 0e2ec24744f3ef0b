#pragma once

#include "shared/rules/agents/intent.hpp"

namespace sortie {

/// What the player is doing now.
struct Controls {
    Vec3 move;        ///< It is horizontal, in world axes. Length 1 is full speed.
    float yaw = 0;    ///< Degrees: 0 looks along +Z, and 90 along +X.
    float pitch = 0;  ///< Degrees above level.
    std::uint8_t weapon = 0;
    bool jump = false;
    bool fire = false;
    Buttons buttons;
    Stick stick;                     ///< While it is active, it replaces the yaw and the pitch.
    std::uint16_t pack_buttons = 0;  ///< This has a bit for each of the pack's buttons, by its id.

    /// Lets go of every key, and keeps the aim and the weapon.
    Controls at_rest() const {
        return {.yaw = yaw, .pitch = pitch, .weapon = weapon, .stick = stick};
    }

    bool is_finite() const {
        return sortie::is_finite(move) && std::isfinite(yaw) && std::isfinite(pitch);
    }
};

/// Adds the buttons that were down in `earlier`, so that a tap between two ticks is not lost.
inline Controls with_presses(Controls controls, const Controls& earlier) {
    controls.jump |= earlier.jump;
    controls.fire |= earlier.fire;
    controls.pack_buttons |= earlier.pack_buttons;
    for_each_field<Buttons>([&](std::string_view /*name*/, auto button) {
        controls.buttons.*button |= earlier.buttons.*button;
    });
    return controls;
}

/// Rounds to the precision of the wire. A number that is not finite counts as zero.
inline Input to_input(const Controls& controls) {
    const auto finite = [](float value) { return std::isfinite(value) ? value : 0; };
    const auto axis = [&](float value) { return std::clamp(finite(value), -1e6F, 1e6F); };
    const Vec3 move = limited({axis(controls.move.x), 0, axis(controls.move.z)}, 1) * 127;
    const double steepest = steepest_pitch.degrees();
    return {.move_x = static_cast<std::int8_t>(math::round_to_int(move.x)),
            .move_z = static_cast<std::int8_t>(math::round_to_int(move.z)),
            .aim = {Angle::of(std::fmod(finite(controls.yaw), 360.0F)),
                    Angle::of(std::clamp<double>(finite(controls.pitch), -steepest, steepest))},
            .weapon = controls.weapon,
            .jump = controls.jump,
            .fire = controls.fire,
            .buttons = controls.buttons,
            .stick = controls.stick.active ? controls.stick : Stick{},
            .pack_buttons = controls.pack_buttons};
}

}  // namespace sortie
