#pragma once

#include "shared/core/random.hpp"
#include "shared/rules/agents/status.hpp"
#include "shared/rules/combat/weapons/arsenal.hpp"

namespace sortie {

/// What firing has lately done to an agent's weapons.
struct Handling {
    // Shots leave this many degrees from the aim. A game turns its camera by as much.
    float recoil_pitch = 0;
    float recoil_yaw = 0;
    float bloom = 0;
    /// A slot keeps its heat, so swapping weapons cools nothing.
    std::array<float, max_slots> heat{};
    std::uint8_t overheated = 0;  ///< This has a bit for each slot.
    float spare_time = 0;  ///< This share of a tick is left over from a changed rate of fire.

    bool is_overheated(std::uint8_t slot) const {
        return (overheated >> slot % max_slots & 1U) != 0;
    }
    Aim kicked(Aim aim) const;
};
SORTIE_FIELDS(Handling, recoil_pitch, recoil_yaw, bloom, heat, overheated, spare_time);

/// Tells whether a shot of the weapon changes anything here.
inline bool needs_handling(const WeaponDef& weapon, const StatusSet& statuses) {
    return weapon.recoil || weapon.bloom || weapon.heat || statuses.stat(Stat::fire_rate) != 1;
}

/// Follows a shot of the weapon in hand, and sets the wait for the next. The recoil is drawn from
/// `key`, so that the shooter's client draws the same.
void note_shot(Handling& handling, Arsenal& arsenal, const WeaponDef& weapon,
               const StatusSet& statuses, Random key);

/// Runs one tick of recovery and cooling.
void settle_weapons(Handling& handling, const Arsenal& arsenal, const Content& content);

/// Gives how long something takes at a speed that a stat has set.
Ticks at_speed(Ticks usual, float speed);

}  // namespace sortie
