#pragma once

#include <vector>

#include "shared/rules/agents/intent.hpp"
#include "shared/rules/projectiles/projectile.hpp"
#include "shared/rules/weapons/shot.hpp"

namespace sortie {

struct Content;

struct WeaponDef {
    Ref<ProjectileDef> projectile;
    std::optional<Ref<WaveDef>> wave;
    std::optional<Ref<PatternDef>> pattern;
    Whole<1, 64> pellets = 1;
    Real<0, 89> spread = 0;  ///< Degrees from the aim to the edge of the cone.
    Seconds<0.01, 600> interval = 0.2F;
    Seconds<0, 60> draw_time = 0.3F;
    Real<0, 1000> range = 30;  ///< Brains and bots hold their fire beyond it.
};
SORTIE_FIELDS(WeaponDef, projectile, wave, pattern, pellets, spread, interval, draw_time, range);

/// The timers count the agent's own commands, not the match's ticks, so a client predicts them
/// exactly however late a command arrives.
struct Arsenal {
    Ticks cooldown = 0;  ///< Outlasts a switch, so that switching is no way to fire faster.
    Ticks drawing = 0;
    std::uint32_t held = 0;
};
SORTIE_FIELDS(Arsenal, cooldown, drawing, held);

/// One tick of switching and firing. Shots start at the eye, which is never inside a wall.
/// An intent that names no weapon of the agent's keeps the one held.
void use_weapon(Arsenal& arsenal, const Intent& intent, const Identity& who, Vec3 foot,
                const Content& content, std::vector<Shot>& launches);

}  // namespace sortie
