#include "sim/agents/remains.hpp"

#include "shared/core/tick.hpp"
#include "shared/rules/combat/weapons/weapon.hpp"

namespace sortie {

namespace {

bool dies_gripping(const Death& death, const Arsenal& arsenal, const Content& content) {
    const WeaponDef* weapon = arsenal.weapon(content);
    const bool sudden = death.cause != DamageType::takedown && death.cause != DamageType::bleeding;
    return sudden && weapon != nullptr && weapon->automatic && !weapon->pattern;
}

void knock_helmet_off(const Death& death, const Body& body, const AgentDef& def, Events& events) {
    constexpr float hop_speed = 3;
    if (death.zone != HitZone::head || !def.death.helmet) return;
    const Vec3 head = def.body.eye(body);
    events.drop.push_back({.body = {head, body.velocity + up(hop_speed)},
                           .item = MaybeId<ItemDef>::of(*def.death.helmet)});
    events.mark(CueKind::helmet_lost, death.victim.entity, head);
}

void fire_gripped(Remains& dead, Events& events, const Content& content) {
    // Far from any sequence that its client could have predicted a shot with.
    constexpr std::uint32_t posthumous = 1U << 31U;
    Arsenal& arsenal = dead.arsenal;
    dead.gun.yaw.raw = static_cast<std::int16_t>(dead.gun.yaw.raw + dead.swerve.raw);
    count_down(arsenal.cooldown);
    if (!is_ready(arsenal, content)) return;
    const WeaponDef& weapon = *arsenal.weapon(content);
    arsenal.cooldown = weapon.interval.ticks;
    discharge(arsenal.in_hand(), weapon,
              {.owner = dead.who,
               .origin = dead.hand.position,
               .aim = dead.gun,
               .aim_point = dead.hand.position + dead.gun.direction() * weapon.range,
               .sequence = posthumous + dead.age},
              weapon.spread, events.shot);
}

}  // namespace

void leave_remains(Table<Remains>& remains, Entities& entities, Events& events,
                   const RemainsInputs& inputs, const Content& content) {
    constexpr double swerve_degrees_per_second = 40;
    for (const Death& death : events.death) {
        if (death.cause == DamageType::out_of_bounds) continue;
        const EntityId id = death.victim.entity;
        const AgentDef& def = content.agent[death.victim.def];
        const Body& body = inputs.bodies.at(id);
        knock_helmet_off(death, body, def, events);

        const Arsenal& arsenal = inputs.arsenals.at(id);
        const Pockets& pockets = inputs.pockets.at(id);
        const EntityId left =
            arsenal.is_armed() || !pockets.items.empty() ? entities.create() : EntityId{};
        if (!left) continue;
        const double side = id.slot() % 2 == 0 ? 1 : -1;
        remains.insert(
            left,
            {.who = death.victim,
             .hand = {def.body.at(body).centre(), body.velocity},
             .gun = {inputs.sights.at(id).aim.yaw, {}},
             .swerve = Angle::of(side * swerve_degrees_per_second * content.match.tick_seconds()),
             .arsenal = arsenal,
             .pockets = pockets,
             .grip = dies_gripping(death, arsenal, content) ? def.death.grip.ticks : 0});
    }
}

void run_remains(Table<Remains>& remains, Events& events, const Stage& stage) {
    const Content& content = stage.content;
    for (auto [id, dead] : remains) {
        const bool gripping = ++dead.age <= dead.grip;
        if (gripping) fire_gripped(dead, events, content);
        if (dead.age >= content.agent[dead.who.def].death.drop_delay.ticks) {
            for (Gear& gear : dead.arsenal.slots) {
                const bool gripped = gripping && &gear == &dead.arsenal.in_hand();
                if (gear.weapon && !gripped)
                    events.drop.push_back({dead.hand, std::exchange(gear, {})});
            }
            for (const DefId<ItemDef> item : dead.pockets.items) {
                events.drop.push_back({.body = dead.hand, .item = MaybeId<ItemDef>::of(item)});
            }
            dead.pockets.items.clear();
            if (!gripping) events.removal.push_back(id);
        }
        dead.hand.fall(stage.collision, content.match);
    }
}

}  // namespace sortie
