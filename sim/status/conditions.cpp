#include "sim/status/conditions.hpp"

#include "shared/rules/agents/readiness.hpp"

namespace sortie {

namespace {

void afflict(Table<Afflictions>& afflictions, const Infliction& infliction, Tick now) {
    if (!afflictions.contains(infliction.target)) afflictions.insert(infliction.target, {});
    std::vector<Affliction>& list = afflictions.at(infliction.target).list;
    const auto earlier = std::ranges::find(list, infliction.status, &Affliction::status);
    Affliction& affliction =
        earlier != list.end() ? *earlier : list.emplace_back(Affliction{infliction.status});
    affliction.until = std::max(affliction.until, now + infliction.duration);
}

}  // namespace

void update_conditions(Table<Condition>& conditions, Table<Afflictions>& afflictions,
                       const Events& events, const Plights& plights, const Content& content,
                       Tick now) {
    for (const Infliction& infliction : events.infliction) {
        if (conditions.contains(infliction.target)) afflict(afflictions, infliction, now);
    }
    const auto add = [&](EntityId id, StatusBit status) {
        Condition* condition = conditions.find(id);
        if (condition && (condition->statuses >> status & 1U) == 0)
            condition->add(status, content.status);
    };
    const auto block = [&](EntityId id, Capabilities capabilities) {
        if (Condition* condition = conditions.find(id))
            condition->blocked = condition->blocked | capabilities;
    };

    std::ranges::fill(conditions.rows(), Condition{});
    for (auto [id, timed] : afflictions) {
        std::erase_if(timed.list,
                      [&](const Affliction& affliction) { return affliction.until <= now; });
        for (const Affliction& affliction : timed.list) add(id, affliction.status);
    }
    for (const auto& [id, health] : plights.health) {
        if (health.downed()) add(id, to_number(StandardStatus::downed));
    }
    for (const EntityId id : plights.fires.ids()) add(id, to_number(StandardStatus::burning));
    for (const auto& [id, hands] : plights.hands) {
        if (hands.full())
            block(id, Capabilities::of({Capability::fire, Capability::melee, Capability::scope,
                                        Capability::climb}));
    }
    for (const auto& [id, takedown] : plights.takedowns) {
        block(id, every_capability);
        block(takedown.victim, every_capability);
    }
}

void admit_intents(Table<Intent>& intents, const Table<Identity>& agents,
                   const Table<Condition>& conditions, const Table<Arsenal>& arsenals,
                   const Table<Sights>& sights, const Content& content) {
    for (auto [id, intent] : intents) {
        admit_intent(intent, content.agent[agents.at(id).def], conditions.at(id), arsenals.at(id),
                     sights.at(id), content);
    }
}

}  // namespace sortie
