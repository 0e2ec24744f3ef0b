#pragma once

#include "shared/rules/agents/damage.hpp"
#include "shared/rules/curve.hpp"

namespace sortie {

struct PatternDef;
struct ProjectileDef;
struct SalvoDef;

SORTIE_ENUM(ScoreInput, distance, own_health, target_health, recent_damage, minions);

/// One factor of an ability's score: the curve, laid from one value of the input to another.
struct Consideration {
    ScoreInput input = ScoreInput::distance;
    Real<0, 1e9> from = 0;
    Real<0, 1e9> to = 1;
    Curve curve{0, 1};
    std::optional<Name> function;  ///< This brain function of the scripts replaces the input.

    float factor(float value) const {
        if (to == from) return sample(curve, value > from ? 1 : 0);
        return sample(curve, (value - from) / (to - from));
    }
    std::string fault() const { return from <= to ? "" : "'from' must be at most 'to'"; }
};
SORTIE_FIELDS(Consideration, input, from, to, curve, function);

SORTIE_ENUM(TraceCondition, hostile, no_hostile, ally, no_ally, wall, no_wall);

/// A sphere, which is swept if it has a `to`. Both are from the caster's middle, with +Z ahead.
struct TraceDef {
    Vec3 position;
    std::optional<Vec3> to;
    Real<0.01, 50> radius = 1;
    TraceCondition needs = TraceCondition::hostile;

    std::string fault() const {
        const bool near = length(position) <= 100 && length(to.value_or(Vec3{})) <= 100;
        return near ? "" : "a trace must be within 100 m of the caster";
    }
};
SORTIE_FIELDS(TraceDef, position, to, radius, needs);

/// Hurts every opponent in a sector.
struct StrikeDef {
    Real<0, 1e9> damage = 20;
    HitEffects effects;
    Real<0, 50> reach = 2;  ///< From the caster's middle.
    Real<0, 180> arc = 60;  ///< Degrees to either side.
};
SORTIE_FIELDS(StrikeDef, damage, effects, reach, arc);

struct ChargeDef {
    Real<0, 1e9> damage = 40;
    HitEffects effects;
    Real<1, 60> speed = 12;
    Seconds<0.01, 10> duration = 2;
    Seconds<0, 60> stun = 3;  ///< If it runs into a wall.
};
SORTIE_FIELDS(ChargeDef, damage, effects, speed, duration, stun);

struct SummonDef {
    Ref<AgentDef> agent;
    Whole<1, 64> count = 1;
    Whole<1, 1000> most = 3;  ///< Alive at once, of all that the caster has summoned.
    Real<0, 50> radius = 3;
};
SORTIE_FIELDS(SummonDef, agent, count, most, radius);

/// Something that a brain can choose to do: a tell, then its effects, then a recovery.
struct AbilityDef {
    Real<0, 1000> least_range = 0;
    Real<0, 1000> range = 30;
    bool needs_sight = true;
    Seconds<0, 3600> cooldown = 0;      ///< From its end.
    Whole<0, 1'000'000> intensity = 1;  ///< Its weight in attack tickets.
    Real<0, 1e6> score = 1;
    std::vector<Consideration> considerations;
    std::vector<TraceDef> traces;

    Seconds<0, 60> tell = 0.5F;
    bool on_beat = false;
    bool tracks = true;  ///< It keeps turning to its target during the tell.
    Seconds<0, 60> recovery = 0.5F;

    std::optional<StrikeDef> strike;
    std::optional<Ref<ProjectileDef>> projectile;
    std::optional<Ref<SalvoDef>> wave;
    std::optional<Ref<PatternDef>> pattern;
    std::optional<ChargeDef> charge;
    std::optional<SummonDef> summon;

    std::string fault() const {
        if (least_range > range) return "'least_range' must be at most 'range'";
        if (wave && pattern) return "give a 'wave' or a 'pattern', but not both";
        return (wave || pattern) && !projectile ? "a wave or a pattern needs a 'projectile'" : "";
    }
};
SORTIE_FIELDS(AbilityDef, least_range, range, needs_sight, cooldown, intensity, score,
              considerations, traces, tell, on_beat, tracks, recovery, strike, projectile, wave,
              pattern, charge, summon);

/// An ability began, and takes effect after so many ticks unless it is interrupted.
struct Tell {
    EntityId caster;
    EntityId target;
    DefId<AbilityDef> ability;
    Ticks ticks = 0;
};
SORTIE_FIELDS(Tell, caster, target, ability, ticks);

}  // namespace sortie
