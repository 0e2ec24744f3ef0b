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
    /// Multiplies the weapon's spread while the scope is in use.
    Real<0, 1> spread = 0.25F;
    /// Multiplies the agent's speed while the scope is in use.
    Real<0, 1> speed = 0.5F;
};
SORTIE_FIELDS(ScopeDef, spread, speed);

struct FlashlightDef {
    /// The length of the beam, in metres.
    Real<0, 1000> range = 25;
    /// The degrees from the beam's axis to its edge.
    Real<0, 90> cone = 20;
    /// The brightness of the beam, in candela.
    Real<0, 1e9> intensity = 1000;
};
SORTIE_FIELDS(FlashlightDef, range, cone, intensity);

struct AttachmentDef {
    /// A scope, which works while the button `scope` is held.
    std::optional<ScopeDef> scope;
    /// A flashlight, which is on while the button `light` is held. It exposes its holder, and any
    /// player in its beam.
    std::optional<FlashlightDef> flashlight;
};
SORTIE_FIELDS(AttachmentDef, scope, flashlight);

/// A shot's damage falls in a straight line between two distances from its muzzle.
struct FalloffDef {
    /// A shot has its full damage up to this many metres from the muzzle.
    Real<0, 2000> from = 10;
    /// The damage falls in a straight line until this many metres from the muzzle.
    Real<0, 2000> to = 30;
    /// The share of the damage that is left at `to`, and beyond it.
    Real<0, 100> least = 0.5F;

    float share_at(float metres) const {
        if (metres <= from) return 1;
        return metres >= to ? least.value : 1 + (least - 1) * (metres - from) / (to - from);
    }
    std::string fault() const { return from <= to ? "" : "'from' must be at most 'to'"; }
};
SORTIE_FIELDS(FalloffDef, from, to, least);

/// Each shot turns the next ones away from the aim. All of it is in degrees.
struct RecoilDef {
    /// The degrees by which each shot turns the next ones up.
    Real<0, 45> pitch = 1;
    /// Each shot turns the next ones to a random side, by up to this many degrees.
    Real<0, 45> yaw = 0;
    /// The greatest recoil, in degrees up and to either side.
    Real<0, 60> most = 10;
    /// The degrees of recoil that go in each second without firing.
    Real<0, 3600> recovery = 20;
};
SORTIE_FIELDS(RecoilDef, pitch, yaw, most, recovery);

/// Each shot widens the spread of the next ones, in degrees.
struct BloomDef {
    /// The degrees that each shot adds to the spread.
    Real<0, 89> per_shot = 0.5F;
    /// The most degrees that bloom adds.
    Real<0, 89> most = 5;
    /// The degrees of bloom that go in each second without firing.
    Real<0, 3600> recovery = 10;
};
SORTIE_FIELDS(BloomDef, per_shot, most, recovery);

/// At a heat of 1 the weapon has overheated.
struct HeatDef {
    /// The heat that each shot adds.
    Real<0, 1> per_shot = 0.05F;
    /// The heat that goes in each second without firing, even while the weapon is put away.
    Real<0.001, 1000> cooling = 0.5F;
    /// Once it has overheated, it cannot fire until it has cooled to this.
    Real<0, 1> resumes_at = 0;
};
SORTIE_FIELDS(HeatDef, per_shot, cooling, resumes_at);

struct WeaponDef {
    /// The projectile that it fires.
    Ref<ProjectileDef> projectile;
    /// More projectiles, which the button `swap_projectile` steps through. A swap takes
    /// `reload_time`.
    std::vector<Ref<ProjectileDef>> other_projectiles;
    /// Fires the projectile as this salvo.
    std::optional<Ref<SalvoDef>> wave;
    /// Fires the projectile in this pattern. It cannot go with `wave` or `pellets`.
    std::optional<Ref<PatternDef>> pattern;
    /// Whether it keeps firing while the trigger is held. Otherwise each shot takes a pull.
    bool automatic = true;
    /// The projectiles in each shot, each with its own spread.
    Whole<1, 64> pellets = 1;
    /// The degrees from the aim to the edge of the cone in which shots fall.
    Real<0, 89> spread = 0;
    /// The degrees that are added to the spread at walking speed. It scales with the speed.
    Real<0, 89> moving_spread = 0;
    /// The time between shots. It outlasts a switch, so switching is no way to fire faster.
    Seconds<0.01, 600> interval = 0.2F;
    /// The time from switching to it until it can fire.
    Seconds<0, 60> draw_time = 0.3F;
    /// Brains and bots hold their fire beyond this many metres, and take the weapon with the least
    /// range that reaches. It does not limit the projectile.
    Real<0, 1000> range = 30;
    /// The rounds that it holds. At 0 it never needs reloading.
    Whole<0, 10'000> magazine = 0;
    /// The spare rounds that it comes with, and the most that it can have. Without this they never
    /// run out. It needs a `magazine`.
    std::optional<Whole<0, 100'000>> reserve;
    /// How long a reload takes. An empty magazine reloads by itself.
    Seconds<0.01, 60> reload_time = 1.5F;
    /// Where shots start, in metres right of, above and ahead of the eye. It must be within 0.9 m.
    Vec3 muzzle;
    /// Its scope and its flashlight.
    std::vector<Ref<AttachmentDef>> attachments;
    /// Capabilities that the agent has while it holds this.
    Capabilities grants;
    /// Abilities that the agent has while it holds this.
    std::vector<Ref<AbilityDef>> abilities;
    /// The loudness of its shots, in place of `[stealth] loudness.gunfire`.
    std::optional<Real<0, 1>> loudness;
    /// The swing of whoever holds it, in place of the agent's own.
    std::optional<MeleeDef> melee;
    /// Makes its damage fall with distance.
    std::optional<FalloffDef> falloff;
    /// Makes each shot turn the next ones away from the aim.
    std::optional<RecoilDef> recoil;
    /// Makes each shot widen the spread of the next ones.
    std::optional<BloomDef> bloom;
    /// Makes it overheat, at a heat of 1.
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
