#pragma once

#include "shared/content/definitions.hpp"
#include "shared/core/quantised.hpp"
#include "shared/rules/agents/damage.hpp"
#include "shared/rules/agents/factions.hpp"
#include "shared/rules/agents/identity.hpp"

namespace sortie {

inline constexpr float max_fire_radius = 50;

/// The point light at a fire's centre, when the fire has the radius of its definition.
struct FireLightDef {
    /// The light's linear red, green and blue, each from 0 to 1.
    Vec3 colour{1, 0.45F, 0.12F};
    /// The light's brightness, in candela.
    Real<0, 1e9> intensity = 100;
    /// How far the light reaches, in metres.
    Real<0, 1000> range = 10;

    std::string fault() const {
        return Box{{}, {1, 1, 1}}.contains(colour) ? "" : "each part of colour must be from 0 to 1";
    }
};
SORTIE_FIELDS(FireLightDef, colour, intensity, range);

struct FireLight {
    Vec3 colour;
    float intensity = 0;
    float range = 0;
};

struct FireDef {
    /// Its full radius, in metres.
    Real<0.1, max_fire_radius> radius = 1.5F;
    /// How long it takes to reach its full radius.
    Seconds<0, 600> growth = 2;
    /// How long it burns.
    Seconds<0.01, 3600> duration = 6;
    /// The time between its pulses, and before the first.
    Seconds<0.01, 60> pulse_interval = 0.5F;
    /// The fire damage that each pulse deals to its host and to what it overlaps.
    Real<0, 1e9> pulse_damage = 4;
    /// The point light at its centre, when it has its full radius.
    FireLightDef light;
    /// What a pulse does besides its damage.
    HitEffects effects;
    /// What it hurts and sets alight, as seen by whoever lit it. It always hurts its own host.
    Affects affects = everything;

    float radius_at(Tick age) const {
        if (age >= growth.ticks) return radius;
        return radius * static_cast<float>(age) / static_cast<float>(growth.ticks);
    }

    /// The light follows the area of the flames, so it is as bright at the end of any range.
    FireLight light_at(float present_radius) const {
        const float scale = present_radius / radius;
        return {light.colour, light.intensity * scale * scale, light.range * scale};
    }
};
SORTIE_FIELDS(FireDef, radius, growth, duration, pulse_interval, pulse_damage, light, effects,
              affects);

/// Something that stands in the level and burns. It blocks nothing.
struct SceneryDef {
    /// The fire that it burns as.
    Ref<FireDef> burns_as;
    /// The radius of the ball that catches fire, in metres.
    Real<0.05, 10> radius = 0.5F;
    /// How long it can burn, over all its fires, before it is removed.
    Seconds<0.01, 3600> fuel = 10;
};
SORTIE_FIELDS(SceneryDef, burns_as, radius, fuel);

struct Ignition {
    EntityId host;
    Identity igniter;
};
SORTIE_FIELDS(Ignition, host, igniter);

/// Keyed by the fire's host, if it has one. Its light is its definition's `light_at(radius)`.
struct FireView {
    Point position;
    Fixed<8> radius;
    DefId<FireDef> def;
};
SORTIE_FIELDS(FireView, position, radius, def);

struct SceneryView {
    Point position;
    DefId<SceneryDef> def;
};
SORTIE_FIELDS(SceneryView, position, def);

}  // namespace sortie
