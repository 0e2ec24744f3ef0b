#include "sim/combat/conditions.hpp"

namespace sortie {

void update_conditions(Table<Condition>& conditions, Table<TimedStatuses>& afflictions,
                       const Events& events, const StatusInputs& inputs, const Content& content) {
    for (const auto& [target, status, duration, source] : events.infliction) {
        if (!conditions.contains(target)) continue;
        if (!afflictions.contains(target)) afflictions.insert(target, {});
        afflictions.at(target).give(status, duration, source, content.status);
    }
    afflictions.erase_if(
        [](EntityId /*id*/, const TimedStatuses& timed) { return timed.list.empty(); });

    const auto change = [&](EntityId id, Capabilities tied, unsigned imposed) {
        Condition* condition = conditions.find(id);
        if (condition == nullptr) return;
        condition->tied = condition->tied | tied;
        condition->imposed |= imposed;
        *condition = StatusSet{*condition, afflictions.find(id), content.status}.sum();
    };
    const auto impose = [&](EntityId id, StandardStatus status) {
        change(id, {}, 1U << to_number(status));
    };

    std::ranges::fill(conditions.rows(), Condition{});
    for (const EntityId id : afflictions.ids()) change(id, {}, 0);
    for (const auto& [id, health] : inputs.health) {
        if (health.downed()) impose(id, StandardStatus::downed);
    }
    for (const EntityId id : inputs.fires.ids()) impose(id, StandardStatus::burning);
    for (const auto& [id, hands] : inputs.hands) {
        if (hands.full())
            change(id,
                   Capabilities::of(
                       {Capability::fire, Capability::melee, Capability::scope, Capability::climb}),
                   0);
    }
    for (const auto& [id, takedown] : inputs.takedowns) {
        change(id, every_capability, 0);
        change(takedown.victim, every_capability, 0);
    }
}

}  // namespace sortie
