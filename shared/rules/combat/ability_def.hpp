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
    /// What is measured.
    ScoreInput input = ScoreInput::distance;
    /// The value of the input at which the curve begins.
    Real<0, 1e9> from = 0;
    /// The value of the input at which the curve ends. If it equals `from`, the curve is a step
    /// that is taken above that value.
    Real<0, 1e9> to = 1;
    /// The factors from `from` to `to`, evenly spaced and joined by straight lines.
    Curve curve{0, 1};
    /// A brain function of the Lua scripts, whose result takes the place of `input`.
    std::optional<Name> function;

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
    /// The centre of the sphere that is tested, in metres from the caster's middle, with +Z ahead.
    Vec3 position;
    /// The sphere is swept from `position` to here.
    std::optional<Vec3> to;
    /// The radius of the sphere, in metres.
    Real<0.01, 50> radius = 1;
    /// What the sphere must touch, or must not, for the trace to pass.
    TraceCondition needs = TraceCondition::hostile;

    std::string fault() const {
        const bool near = length(position) <= 100 && length(to.value_or(Vec3{})) <= 100;
        return near ? "" : "a trace must be within 100 m of the caster";
    }
};
SORTIE_FIELDS(TraceDef, position, to, radius, needs);

/// Acts on everyone whom it affects in a sector.
struct StrikeDef {
    /// The melee damage to each agent that it reaches.
    Real<0, 1e9> damage = 20;
    /// What the strike does besides its damage.
    HitEffects effects;
    /// How far it reaches, in metres from the caster's middle.
    Real<0, 50> reach = 2;
    /// It covers this many degrees to either side of the aim.
    Real<0, 180> arc = 60;
    /// Whom it acts on. It cannot affect `props`.
    Affects affects = only_enemies;

    std::string fault() const {
        return affects.has(Affected::props) ? "a strike reaches only agents" : "";
    }
};
SORTIE_FIELDS(StrikeDef, damage, effects, reach, arc, affects);

struct ChargeDef {
    /// The melee damage to an opponent that it runs into.
    Real<0, 1e9> damage = 40;
    /// What the charge does besides its damage.
    HitEffects effects;
    /// The speed of the run, in m/s.
    Real<1, 60> speed = 12;
    /// The longest that the run lasts.
    Seconds<0.01, 10> duration = 2;
    /// How long the caster is stunned if it runs into a wall.
    Seconds<0, 60> stun = 3;
};
SORTIE_FIELDS(ChargeDef, damage, effects, speed, duration, stun);

struct SummonDef {
    /// The kind of agent that comes.
    Ref<AgentDef> agent;
    /// How many come with each cast.
    Whole<1, 64> count = 1;
    /// The most that may be alive at once, of all that the caster has summoned.
    Whole<1, 1000> most = 3;
    /// How far from the caster they appear, in metres.
    Real<0, 50> radius = 3;
    /// Whether they appear in front of the caster, and not to a random side.
    bool ahead = false;
    /// How long they stay. At 0 they stay until they die.
    Seconds<0, 3600> life = 0;
};
SORTIE_FIELDS(SummonDef, agent, count, most, radius, ahead, life);

/// Throws its user, in metres a second.
struct LeapDef {
    /// The level speed of the leap, in m/s. Below 0 it goes backwards.
    Real<-60, 60> forward = 10;
    /// The upward speed of the leap, in m/s.
    Real<0, 60> up = 6;
    /// Whether it goes the way that the caster is walking, if they are. Otherwise it goes the way
    /// that they face.
    bool steered = false;
};
SORTIE_FIELDS(LeapDef, forward, up, steered);

/// What is paid as an ability begins.
struct CostDef {
    /// The stamina that is spent.
    Real<0, 1e6> stamina = 0;
    /// The rounds that are taken from the magazine of the weapon in hand.
    Whole<0, 10'000> rounds = 0;
    /// A status whose stacks are spent, as mana or fuel would be.
    std::optional<Ref<StatusDef>> status;
    /// How many stacks of `status` are spent.
    Whole<1, 255> stacks = 1;
};
SORTIE_FIELDS(CostDef, stamina, rounds, status, stacks);

inline constexpr std::size_t max_pack_buttons = 16;

/// A button of the pack's own. Its bit in an input is its id.
struct ButtonDef {
    /// A label that a game may show beside the button's key.
    std::string text;
};
SORTIE_FIELDS(ButtonDef, text);

/// Something that a player or a brain can choose to do: a tell, then its effects, then a recovery.
struct AbilityDef {
    /// A brain does not use it on a target that is nearer than this many metres.
    Real<0, 1000> least_range = 0;
    /// A brain does not use it on a target that is further than this many metres. A player's arcing
    /// projectile lands within it.
    Real<0, 1000> range = 30;
    /// Whether a brain uses it only on a target that is in sight.
    bool needs_sight = true;
    /// The time from its end, however it ends, until that charge comes back.
    Seconds<0, 3600> cooldown = 0;
    /// The attack tickets that an enemy holds while it casts this. At 0 it needs none.
    Whole<0, 1'000'000> intensity = 1;
    /// How much a brain wants to use it, before its considerations. The highest score wins.
    Real<0, 1e6> score = 1;
    /// Factors that multiply the score. One of 0 rules the ability out.
    std::vector<Consideration> considerations;
    /// Tests of the caster's surroundings, which must all pass for a brain to use it.
    std::vector<TraceDef> traces;

    /// The cast time: the warning between its start and its effects.
    Seconds<0, 60> tell = 0.5F;
    /// Whether the tell is drawn out to end on the next beat. An ability with a `button` cannot
    /// have this.
    bool on_beat = false;
    /// Whether a brain keeps turning to its target during the tell and a pattern. Otherwise the aim
    /// is fixed as the tell begins.
    bool tracks = true;
    /// The time after its effects until it ends.
    Seconds<0, 60> recovery = 0.5F;

    /// A melee blow to everyone in a sector ahead, unless a wall is between.
    std::optional<StrikeDef> strike;
    /// A projectile that it fires.
    std::optional<Ref<ProjectileDef>> projectile;
    /// Fires the projectile as this salvo. It cannot go with `pattern`.
    std::optional<Ref<SalvoDef>> wave;
    /// Fires the projectile in this pattern.
    std::optional<Ref<PatternDef>> pattern;
    /// A straight run that ends at an opponent, a wall or a ledge. A flyer cannot charge.
    std::optional<ChargeDef> charge;
    /// Agents that it spawns, who join the caster's faction and encounter.
    std::optional<SummonDef> summon;
    /// A jump that throws the caster. A flyer cannot leap.
    std::optional<LeapDef> leap;
    /// A blast that is centred on the caster.
    std::optional<Ref<BlastDef>> blast;
    /// An area that is centred on the caster.
    std::optional<Ref<AreaDef>> area;
    /// Statuses that the caster is given.
    std::vector<Ref<StatusDef>> applies;

    /// The button with which a player uses it.
    std::optional<Ref<ButtonDef>> button;
    /// How many uses can be stored. Each cooldown brings one back.
    Whole<1, 100> charges = 1;
    /// What the caster pays as it begins.
    CostDef cost;
    /// Capabilities that the caster lacks until it ends.
    Capabilities blocks;
    /// It begins only if the caster has all of these tags. A tag is a status, `airborne`,
    /// `crouching` or `blocking`.
    NameList needs;
    /// It does not begin while the caster has any of these tags.
    NameList blocked_by;
    /// It does not begin while the caster has any of these tags, and gaining one cuts it short.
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
