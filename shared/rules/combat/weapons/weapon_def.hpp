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

/// A shot's damage falls in a straight line between two distances from its muzzle.
struct FalloffDef {
    Real<0, 2000> from = 10;
    Real<0, 2000> to = 30;
    Real<0, 100> least = 0.5F;  ///< This share is left at the farther distance, and beyond it.

    float share_at(float metres) const {
        if (metres <= from) return 1;
        return metres >= to ? least.value : 1 + (least - 1) * (metres - from) / (to - from);
    }
    std::string fault() const { return from <= to ? "" : "'from' must be at most 'to'"; }
};
SORTIE_FIELDS(FalloffDef, from, to, least);

/// Each shot turns the next ones away from the aim. All of it is in degrees.
struct RecoilDef {
    Real<0, 45> pitch = 1;
    Real<0, 45> yaw = 0;  ///< It is drawn at random, up to this much to either side.
    Real<0, 60> most = 10;
    Real<0, 3600> recovery = 20;  ///< Each second, while it is not firing.
};
SORTIE_FIELDS(RecoilDef, pitch, yaw, most, recovery);

/// Each shot widens the spread of the next ones, in degrees.
struct BloomDef {
    Real<0, 89> per_shot = 0.5F;
    Real<0, 89> most = 5;
    Real<0, 3600> recovery = 10;  ///< Each second, while it is not firing.
};
SORTIE_FIELDS(BloomDef, per_shot, most, recovery);

/// At a heat of 1 the weapon has overheated.
struct HeatDef {
    Real<0, 1> per_shot = 0.05F;
    Real<0.001, 1000> cooling = 0.5F;  ///< Each second, while it is not firing.
    Real<0, 1> resumes_at = 0;         ///< Once overheated, it must cool to this.
};
SORTIE_FIELDS(HeatDef, per_shot, cooling, resumes_at);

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
    std::vector<Ref<AbilityDef>> abilities;  ///< Whoever holds it has these.
    std::optional<Real<0, 1>> loudness;      ///< Instead of that of gunfire.
    std::optional<MeleeDef> melee;           ///< Instead of the agent's own.
    std::optional<FalloffDef> falloff;
    std::optional<RecoilDef> recoil;
    std::optional<BloomDef> bloom;
    std::optional<HeatDef> heat;

    std::string fault() const {
        if (length(muzzle) > 0.9F) return "muzzle must be within 0.9 m of the eye";
        if (pattern && (wave || pellets > 1))
            return "a weapon with a pattern has no wave or pellets";
        return reserve && magazine == 0 ? "a weapon with a reserve needs a magazine" : "";
    }
};
SORTIE_FIELDS(WeaponDef, projectile, other_projectiles, wave, pattern, automatic, pellets, spread,
              moving_spread, interval, draw_time, range, magazine, reserve, reload_time, muzzle,
              attachments, grants, abilities, loudness, melee, falloff, recoil, bloom, heat);

}  // namespace sortie
