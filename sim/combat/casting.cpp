#include "sim/combat/casting.hpp"

#include "shared/nav/scatter.hpp"
#include "shared/rules/agents/facing.hpp"
#include "sim/world.hpp"

namespace sortie {

namespace {

void summon(const SummonDef& call, const Identity& master, Random& random, Events& events,
            const CastInputs& inputs) {
    const std::optional<NavPoint> ground =
        inputs.nav.nearest(inputs.bodies.at(master.entity).position, {2, 10, 2});
    const Vec3 ahead = Aim{inputs.intents.at(master.entity).aim.yaw, {}}.direction();
    for (int count =
             std::min<int>(call.count, call.most - inputs.casters.at(master.entity).minions);
         ground && count > 0; --count) {
        const Vec3 heading = call.ahead ? ahead : random_heading(random);
        events.spawn_request.push_back(
            {.def = call.agent,
             .team = master.team,
             .position =
                 inputs.nav.walk(*ground, ground->position + heading * call.radius).position,
             .master = master.entity,
             .life = call.life.ticks});
    }
}

}  // namespace

void tend_minions(Table<Caster>& casters, const Table<Minion>& minions,
                  const Table<Identity>& agents, Events& events, Tick now) {
    for (Caster& caster : casters.rows()) caster.minions = 0;
    for (const auto& [id, minion] : minions) {
        Caster* master = casters.find(minion.master);
        // What a player deployed stays theirs when they have a new agent.
        if (const RecordKey owner = agents.at(id).record; master == nullptr && owner != 0) {
            const auto heir = std::ranges::find_if(agents.rows(), [&](const Identity& agent) {
                return agent.seat != no_seat && agent.record == owner;
            });
            if (heir != agents.rows().end()) master = casters.find(heir->entity);
        }
        if (master) ++master->minions;
        if (now >= minion.expires) events.removal.push_back(id);
    }
}

bool land_strike(const StrikeDef& strike, const HitEffects& effects, const Identity& user,
                 Events& events, const CastInputs& inputs, const Stage& stage) {
    const Vec3 middle = centre_of(user, inputs.bodies, stage.content);
    const Angle yaw = inputs.intents.at(user.entity).aim.yaw;
    bool reached = false;
    inputs.crowd.near(
        {user, strike.affects, stage.content.match}, middle, strike.reach,
        [&](const BroadphaseProxy& other) {
            const Vec3 point = other.shape.centre();
            if (other.id != user.entity && (!is_within_arc(yaw, point - middle, strike.arc) ||
                                            other.shape.distance_to(middle) > strike.reach ||
                                            stage.collision.blocked(middle, point)))
                return;
            events.damage.push_back({.source = user,
                                     .target = other.id,
                                     .amount = strike.damage,
                                     .type = DamageType::melee,
                                     .origin = middle,
                                     .point = point,
                                     .effects = &effects});
            events.mark(CueKind::struck, user.entity, point, other.id);
            reached = true;
        });
    return reached;
}

void land_casts(Random& random, Events& events, const CastInputs& inputs, const Stage& stage) {
    for (const auto& [user, ability] : events.cast) {
        const AbilityDef& def = stage.content.ability[ability];
        const Vec3 middle = centre_of(user, inputs.bodies, stage.content);
        if (def.strike) land_strike(*def.strike, def.strike->effects, user, events, inputs, stage);
        if (def.summon) summon(*def.summon, user, random, events, inputs);
        if (def.blast) events.blast.push_back({user, middle, *def.blast});
        if (def.area) events.area.push_back({user, middle, *def.area});
    }
}

void break_casts(World& world, const Events& events, const Content& content) {
    // The caster's clock has already moved on to the next tick.
    const auto cut_short = [&](Caster& caster) { caster.end(false, content, caster.clock - 1); };
    for (const EntityId id : events.interruption) {
        if (Caster* caster = world.casters.find(id)) cut_short(*caster);
    }
    for (auto [id, caster] : world.casters) {
        if (caster.ability && ability_user(id, world, content).must_stop()) cut_short(caster);
    }
}

}  // namespace sortie
