#pragma once

#include "shared/rules/agents/damage.hpp"
#include "shared/rules/agents/factions.hpp"
#include "shared/rules/agents/status.hpp"
#include "shared/rules/curve.hpp"

namespace sortie {

struct AreaDef;
struct BlastDef;
struct PatternDef;
struct ProjectileDef;
struct SalvoDef;

SORTIE_ENUM(ScoreInput, distance, own_health, target_health, recent_damage, minions, ally_health,
            enemies_near);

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

/// Acts on everyone whom it affects in a sector.
struct StrikeDef {
    Real<0, 1e9> damage = 20;
    HitEffects effects;
    Real<0, 50> reach = 2;  ///< From the caster's middle.
    Real<0, 180> arc = 60;  ///< Degrees to either side.
    Affects affects = only_enemies;

    std::string fault() const {
        return affects.has(Affected::props) ? "a strike reaches only agents" : "";
    }
};
SORTIE_FIELDS(StrikeDef, damage, effects, reach, arc, affects);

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
    bool ahead = false;         ///< It comes that far in front of the caster, and not to any side.
    Seconds<0, 3600> life = 0;  ///< Zero stays until it dies.
};
SORTIE_FIELDS(SummonDef, agent, count, most, radius, ahead, life);

/// Throws its user, in metres a second.
struct LeapDef {
    Real<-60, 60> forward = 10;
    Real<0, 60> up = 6;
    bool steered = false;  ///< It goes the way that its user is walking, if they are.
};
SORTIE_FIELDS(LeapDef, forward, up, steered);

/// What is paid as an ability begins.
struct CostDef {
    Real<0, 1e6> stamina = 0;
    Whole<0, 10'000> rounds = 0;           ///< From the magazine of the weapon in hand.
    std::optional<Ref<StatusDef>> status;  ///< Stacks of this are spent, as mana or fuel would be.
    Whole<1, 255> stacks = 1;
};
SORTIE_FIELDS(CostDef, stamina, rounds, status, stacks);

inline constexpr std::size_t max_pack_buttons = 16;

/// A button of the pack's own. Its bit in an input is its id.
struct ButtonDef {
    std::string text;  ///< A game may show this beside its key.
};
SORTIE_FIELDS(ButtonDef, text);

/// Something that a player or a brain can choose to do: a tell, then its effects, then a recovery.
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
    std::optional<LeapDef> leap;
    std::optional<Ref<BlastDef>> blast;  ///< This and the area are centred on the caster.
    std::optional<Ref<AreaDef>> area;
    std::vector<Ref<StatusDef>> applies;  ///< The caster is given these.

    std::optional<Ref<ButtonDef>> button;
    Whole<1, 100> charges = 1;  ///< Each cooldown brings one back.
    CostDef cost;
    Capabilities blocks;  ///< The caster cannot do these until it has ended.
    // These name tags of the caster's own.
    NameList needs;
    NameList blocked_by;
    NameList cancelled_by;

    std::string fault() const {
        if (least_range > range) return "'least_range' must be at most 'range'";
        if (button && on_beat)
            return "an ability on a 'button' begins with the press, so it cannot be 'on_beat'";
        if (wave && pattern) return "give a 'wave' or a 'pattern', but not both";
        return (wave || pattern) && !projectile ? "a wave or a pattern needs a 'projectile'" : "";
    }
};
SORTIE_FIELDS(AbilityDef, least_range, range, needs_sight, cooldown, intensity, score,
              considerations, traces, tell, on_beat, tracks, recovery, strike, projectile, wave,
              pattern, charge, summon, leap, blast, area, applies, button, charges, cost, blocks,
              needs, blocked_by, cancelled_by);

/// An ability began, and takes effect after so many ticks unless it is interrupted.
struct Tell {
    EntityId caster;
    EntityId target;
    DefId<AbilityDef> ability;
    Ticks ticks = 0;
};
SORTIE_FIELDS(Tell, caster, target, ability, ticks);

}  // namespace sortie
