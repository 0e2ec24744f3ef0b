#pragma once

// How brains on the server, and bots on a client, handle a weapon.

#include "shared/rules/content.hpp"

namespace sortie {

/// The slot of the weapon with the least range that still reaches, or else of the longest.
/// The weapon held is kept a little beyond those limits, so that no one switches to and fro.
std::uint8_t choose_weapon(const AgentDef& agent, std::uint32_t held, float distance,
                           const Content& content);

/// Aims ahead of a moving target, and above it to allow for the drop. A projectile that needs
/// no lead, or that finds its own way to the crosshair, is aimed straight.
Aim lead_target(Vec3 eye, Vec3 target, Vec3 target_velocity, const ProjectileDef& projectile);

}  // namespace sortie
