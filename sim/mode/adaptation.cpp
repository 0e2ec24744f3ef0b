#include "sim/mode/adaptation.hpp"

#include <algorithm>

#include "sim/agents/inventory.hpp"

namespace sortie {

namespace {

void smooth(float& mean, float sample, float rate) {
    mean += rate * (sample - mean);
}

void observe(Sample& sample, const Intent& intent, const Arsenal& arsenal) {
    const Buttons& held = intent.buttons;
    const std::array uses{intent.jump,  held.dash,           held.crouch, held.sprint,
                          held.reload,  arsenal.drawing > 0, held.scope,  held.light,
                          held.lock_on, held.melee,          held.block,  held.use};
    static_assert(uses.size() == enum_names<Mechanic>.size());
    for (std::size_t i = 0; i < uses.size(); ++i) sample.used.raw |= (uses[i] ? 1U : 0U) << i;
    sample.active |= intent.move != Vec3{} || intent.fire || held.melee;
}

float lack_of_ammunition(const Arsenal& arsenal, const Content& content) {
    float lack = 0;
    for (const Gear& gear : arsenal.slots) {
        const std::int32_t most =
            gear.weapon ? content.weapon[*gear.weapon].reserve.value_or(0).value : 0;
        if (most > 0)
            lack = std::max(lack, 1 - static_cast<float>(gear.reserve) / static_cast<float>(most));
    }
    return lack;
}

void raise_hint(PlayerModel& model, std::uint8_t seat, Events& events, const Content& content) {
    for (std::uint16_t raw = 0; std::cmp_less(raw, content.hint.names.size()); ++raw) {
        const HintDef& hint = content.hint.definitions[raw];
        float& neglect = model.neglect[to_number(hint.mechanic)];
        if (neglect < hint.neglect) continue;
        neglect = 0;
        events.hint.push_back({{raw}, seat});
        return;
    }
}

void update_model(PlayerModel& model, const Identity& player, Events& events,
                  const PlayerModelInputs& inputs, const Content& content) {
    const AdaptationRules& rules = content.adaptation;
    const float health =
        inputs.health.at(player.entity).points / content.agent[player.def].health.points;
    smooth(model.health_need, std::clamp(1 - health, 0.0F, 1.0F), rules.rate);
    smooth(model.ammunition_need, lack_of_ammunition(inputs.arsenals.at(player.entity), content),
           rules.rate);

    const bool counts = inputs.in_combat && model.sample.active;
    model.neglect.resize(enum_names<Mechanic>.size());
    for (std::size_t i = 0; i < model.neglect.size(); ++i) {
        if (counts) smooth(model.neglect[i], 1, rules.rare_rate);
        if (model.sample.used.has(static_cast<Mechanic>(i))) model.neglect[i] = 0;
    }
    if (counts) {
        update_performance(model, rules);
        raise_hint(model, player.seat, events, content);
    }
    model.sample = {};
}

float need_for(const ItemDef& item, const Seats& seats) {
    float need = 0;
    for (const Seat& seat : seats.list) {
        if (seat.control == Control::empty) continue;
        if (item.health > 0) need = std::max(need, seat.model.health_need);
        if (item.magazines > 0) need = std::max(need, seat.model.ammunition_need);
    }
    return need;
}

}  // namespace

void update_performance(PlayerModel& model, const AdaptationRules& rules) {
    smooth(model.dealing, model.sample.dealt, rules.rate);
    smooth(model.suffering, model.sample.taken, rules.rate);
    smooth(model.falling, model.sample.fell ? 1 : 0, rules.rare_rate);
    const float against = rules.hurt_weight * model.suffering + rules.fall_weight * model.falling;
    const float score = (model.dealing - against) / (model.dealing + against + rules.par);
    model.multiplier = std::clamp<float>(1 - rules.strength * score, rules.least, rules.most);
}

void model_players(Seats& seats, Events& events, const PlayerModelInputs& inputs,
                   const Content& content, Tick ticks_played) {
    for (const Wound& wound : events.wound) {
        if (wound.source.seat != no_seat && wound.victim.team == Team::enemies)
            seats.list.at(wound.source.seat).model.sample.dealt += wound.points;
        if (wound.victim.seat == no_seat) continue;
        Sample& sample = seats.list.at(wound.victim.seat).model.sample;
        const Health* health = inputs.health.find(wound.victim.entity);
        sample.taken += wound.points;
        sample.fell |= health == nullptr || health->downed();
    }
    for (Seat& seat : seats.list) {
        if (!seat.agent) continue;
        observe(seat.model.sample, inputs.intents.at(seat.agent), inputs.arsenals.at(seat.agent));
        if (ticks_played % content.adaptation.interval.ticks == 0)
            update_model(seat.model, inputs.agents.at(seat.agent), events, inputs, content);
    }
}

void scale_damage(Events& events, const Seats& seats, const Table<Identity>& agents,
                  const DifficultyDef& difficulty) {
    for (Damage& damage : events.damage) {
        const Identity* victim = agents.find(damage.target);
        if (!victim) continue;
        if (victim->team == Team::enemies) {
            const float own = damage.source.seat == no_seat
                                  ? 1
                                  : seats.list.at(damage.source.seat).model.multiplier;
            damage.amount *= own / difficulty.enemy_health;
        } else if (damage.source.team == Team::enemies) {
            damage.amount *= difficulty.enemy_damage;
        }
    }
}

void drop_loot(Random& random, std::uint32_t& serials, Events& events, const Seats& seats,
               const Table<Body>& bodies, const Content& content) {
    for (const Death& death : events.death) {
        const auto& table = content.agent[death.victim.def].death.loot;
        if (!table || death.cause == DamageType::out_of_bounds) continue;
        const LootChoice* choice =
            draw_from(content.loot[*table], random, [&](const LootChoice& candidate) {
                return candidate.item ? 1 + content.adaptation.need_weight *
                                                need_for(content.item[*candidate.item], seats)
                                      : 1;
            });
        const DroppedBody body{bodies.at(death.victim.entity).position + up(1)};
        if (choice && choice->item)
            events.drop.push_back({.body = body, .item = MaybeId<ItemDef>::of(*choice->item)});
        if (choice && choice->weapon)
            events.drop.push_back({body, Gear::fresh(*choice->weapon, ++serials, content)});
    }
}

}  // namespace sortie
