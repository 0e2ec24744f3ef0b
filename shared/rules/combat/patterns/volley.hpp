#pragma once

#include "shared/level/collision.hpp"
#include "shared/rules/combat/weapons/shot.hpp"
#include "shared/rules/content.hpp"

namespace sortie {

/// One firing of a wave, or of one projectile. Both ends work out its launches from this.
struct Volley {
    Tick tick = 0;
    std::uint32_t first_id = 0;  ///< Its members are numbered on from here.
    Launch muzzle;               ///< With no speed: each member has its own.
    Point aim_point;
    EntityId target;
    MaybeId<SalvoDef> wave;   ///< None for a lone projectile.
    std::uint16_t count = 0;  ///< Fewer than the wave has if the pool filled up.

    /// Of a shot with no pattern. The tick and the ids are the pool's to fill in.
    static Volley of(const Shot& shot, const Content& content);

    /// Null for a lone projectile.
    const SalvoDef* wave_def(const Content& content) const {
        return wave ? &content.wave[*wave] : nullptr;
    }

    /// Nothing if the level stands between the muzzle and the member's place.
    std::optional<Launch> member(std::size_t index, const Content& content,
                                 const Collision& level) const;
};
SORTIE_FIELDS(Volley, tick, first_id, muzzle, aim_point, target, wave, count);

/// The shot that a step of a pattern makes of the one that started it.
Shot shot_of_step(Shot shot, const PatternDef& pattern, std::size_t step, int round);

/// What leaves the muzzle in the very tick of the shot, under its key, and so can be predicted.
std::optional<Volley> opening_volley(const Shot& shot, const Content& content);

}  // namespace sortie
