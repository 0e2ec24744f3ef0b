#include "sim/combat/conditions.hpp"

#include "shared/rules/combat/readiness.hpp"

namespace sortie {

namespace {

void afflict(Table<TimedStatuses>& afflictions, const StatusRequest& infliction, Tick now) {
    if (!afflictions.contains(infliction.target)) afflictions.insert(infliction.target, {});
    std::vector<TimedStatus>& list = afflictions.at(infliction.target).list;
    const auto earlier = std::ranges::find(list, infliction.status, &TimedStatus::status);
    TimedStatus& affliction =
        earlier != list.end() ? *earlier : list.emplace_back(TimedStatus{infliction.status});
    affliction.until = std::max(affliction.until, now + infliction.duration);
}

}  // namespace

void update_conditions(Table<Condition>& conditions, Table<TimedStatuses>& afflictions,
                       const Events& events, const StatusInputs& inputs, const Content& content,
                       Tick now) {
    for (const StatusRequest& infliction : events.infliction) {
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
                      [&](const TimedStatus& affliction) { return affliction.until <= now; });
        for (const TimedStatus& affliction : timed.list) add(id, affliction.status);
    }
    for (const auto& [id, health] : inputs.health) {
        if (health.downed()) add(id, to_number(StandardStatus::downed));
    }
    for (const EntityId id : inputs.fires.ids()) add(id, to_number(StandardStatus::burning));
    for (const auto& [id, hands] : inputs.hands) {
        if (hands.full())
            block(id, Capabilities::of({Capability::fire, Capability::melee, Capability::scope,
                                        Capability::climb}));
    }
    for (const auto& [id, takedown] : inputs.takedowns) {
        block(id, every_capability);
        block(takedown.victim, every_capability);
    }
}

}  // namespace sortie
