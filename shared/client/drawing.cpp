#include "shared/client/drawing.hpp"

namespace sortie {

std::vector<SeenAgent> agents_to_draw(const Round& round) {
    std::vector<SeenAgent> agents = round.agents();
    const OwnState& self = round.self();
    if (!self.identity.entity) return agents;

    const AgentDef& def = round.content().agent[self.identity.def];
    const AgentView* told = round.view().agents.find(self.identity.entity);
    AgentStatus status = told ? told->status : AgentStatus{.health_percent = 100};
    status.def = self.identity.def;
    status.team = self.identity.team;
    status.faction = self.identity.faction;
    status.seat = self.identity.seat;
    status.airborne = !self.body.grounded;
    status.looks.weapon = self.arsenal.in_hand().weapon;
    status.looks.stance = self.body.stance;
    status.looks.scoped = self.arsenal.scoped;
    status.looks.lit = self.arsenal.lit;
    agents.push_back({.id = self.identity.entity,
                      .body = def.body.at(round.drawn_position(), self.body.stance),
                      .velocity = self.body.velocity,
                      .yaw = static_cast<float>(self.sights.aim.yaw.degrees()),
                      .pitch = static_cast<float>(self.sights.aim.pitch.degrees()),
                      .status = status});
    return agents;
}

AbilityUser ability_user_of(const OwnState& own, const Content& content) {
    return {content.agent[own.identity.def],
            own.body,
            own.agility,
            own.guard,
            own.arsenal,
            own.caster,
            {own.condition, &own.statuses, content.status},
            content};
}

std::vector<std::pair<std::string_view, int>> statuses_seen(EntityId agent, const OwnState& own,
                                                            const View& view,
                                                            const Content& content) {
    std::map<StatusBit, int> stacks;
    if (agent && agent == own.identity.entity) {
        ability_user_of(own, content).statuses.for_each([&](StatusBit status, int count) {
            stacks[status] = count;
        });
    } else if (const AgentView* seen = view.agents.find(agent)) {
        for (StatusBit status = 0; status < 32; ++status) {
            if ((seen->status.looks.statuses >> status & 1U) != 0) stacks[status] = 1;
        }
        if (const StatusView* more = view.statuses.find(agent)) {
            for (const auto [status, count] : more->list) stacks[status] = count;
        }
    }
    std::vector<std::pair<std::string_view, int>> named;
    for (const auto& [status, count] : stacks) {
        if (const std::string_view name = name_of_status(status, content.status); !name.empty())
            named.emplace_back(name, count);
    }
    return named;
}

Vec3 stride_of(const Launch& launch, Ticks age, const Content& content) {
    const Ticks before = std::max(age - 1, 0);
    return position_at(launch, before + 1, content) - position_at(launch, before, content);
}

Vec3 stride_of(const SeenProjectile& seen, const Content& content) {
    return seen.stride ? *seen.stride : stride_of(seen.launch, seen.age, content);
}

}  // namespace sortie
