#pragma once

#include <optional>
#include <vector>

#include "shared/rules/agents/status.hpp"
#include "shared/rules/combat/melee.hpp"
#include "shared/rules/combat/projectiles/projectile.hpp"

namespace sortie {

struct AbilityDef;
struct PatternDef;
struct SalvoDef;

struct ScopeDef {
    Real<0, 1> spread = 0.25F;  ///< Times the spread, while it is looked through.
    Real<0, 1> speed = 0.5F;
};
SORTIE_FIELDS(ScopeDef, spread, speed);

struct FlashlightDef {
    Real<0, 1000> range = 25;
    Real<0, 90> cone = 20;          ///< Degrees from axis to edge.
    Real<0, 1e9> intensity = 1000;  ///< Candela.
};
SORTIE_FIELDS(FlashlightDef, range, cone, intensity);

struct AttachmentDef {
    std::optional<ScopeDef> scope;
    std::optional<FlashlightDef> flashlight;
};
SORTIE_FIELDS(AttachmentDef, scope, flashlight);

struct WeaponDef {
    Ref<ProjectileDef> projectile;
    std::vector<Ref<ProjectileDef>> other_projectiles;  ///< What it can be swapped to.
    std::optional<Ref<SalvoDef>> wave;
    std::optional<Ref<PatternDef>> pattern;
    bool automatic = true;  ///< Otherwise each shot takes a pull of the trigger.
    Whole<1, 64> pellets = 1;
    Real<0, 89> spread = 0;         ///< Degrees from the aim to the edge of the cone.
    Real<0, 89> moving_spread = 0;  ///< Added at walking speed.
    Seconds<0.01, 600> interval = 0.2F;
    Seconds<0, 60> draw_time = 0.3F;
    Real<0, 1000> range = 30;       ///< Brains and bots hold their fire beyond it.
    Whole<0, 10'000> magazine = 0;  ///< Zero never needs reloading.
    std::optional<Whole<0, 100'000>>
        reserve;  ///< Rounds besides those. Left out, they never run out.
    Seconds<0.01, 60> reload_time = 1.5F;
    Vec3 muzzle;  ///< From the eye: to the right, up and forward.
    std::vector<Ref<AttachmentDef>> attachments;
    Capabilities grants;
    std::vector<Ref<AbilityDef>>
        abilities;                       ///< More for a brain to choose among, while it is held.
    std::optional<Real<0, 1>> loudness;  ///< Instead of that of gunfire.
    std::optional<MeleeDef> melee;       ///< Instead of the agent's own.

    std::string fault() const {
        if (length(muzzle) > 0.9F) return "muzzle must be within 0.9 m of the eye";
        if (pattern && (wave || pellets > 1))
            return "a weapon with a pattern has no wave or pellets";
        return reserve && magazine == 0 ? "a weapon with a reserve needs a magazine" : "";
    }
};
SORTIE_FIELDS(WeaponDef, projectile, other_projectiles, wave, pattern, automatic, pellets, spread,
              moving_spread, interval, draw_time, range, magazine, reserve, reload_time, muzzle,
              attachments, grants, abilities, loudness, melee);

}  // namespace sortie
