#include "sim/mode/perks.hpp"

namespace sortie {

namespace {

bool is_perk(const TimedStatus& timed, const Content& content) {
    return def_of_status(timed.status, content.status).lasts == StatusLife::run;
}

}  // namespace

void note_perks(World& world, const Content& content) {
    for (const Seat& seat : world.seats.list) {
        const Identity* agent = world.agents.find(seat.agent);
        PlayerRecord* player = agent ? world.roster.find(agent->record) : nullptr;
        if (player == nullptr) continue;
        player->perks.list.clear();
        if (const TimedStatuses* statuses = world.afflictions.find(seat.agent)) {
            for (const TimedStatus& timed : statuses->list) {
                if (is_perk(timed, content))
                    player->perks.list.push_back({.status = timed.status, .stacks = timed.stacks});
            }
        }
    }
}

void restore_perks(World& world, EntityId agent, const Content& content) {
    const Identity& identity = world.agents.at(agent);
    const PlayerRecord* player = world.roster.find(identity.record);
    TimedStatuses statuses =
        world.afflictions.contains(agent) ? world.afflictions.at(agent) : TimedStatuses{};
    std::erase_if(statuses.list, [&](const TimedStatus& timed) { return is_perk(timed, content); });
    for (std::size_t i = 0; player && i < player->perks.list.size(); ++i) {
        const TimedStatus& perk = player->perks.list[i];
        if (statuses.list.size() < TimedStatuses::most)
            statuses.list.push_back({perk.status, 0, statuses.clock, perk.stacks, identity});
    }
    if (statuses.list.empty()) {
        world.afflictions.erase(agent);
        return;
    }
    Condition& condition = world.conditions.at(agent);
    condition =
        StatusSet{condition, &world.afflictions.insert(agent, statuses), content.status}.sum();
}

}  // namespace sortie
