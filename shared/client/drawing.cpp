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
                      .body = def.body.at(round.smoothed_position(), self.body.stance),
                      .velocity = self.body.velocity,
                      .yaw = static_cast<float>(self.sights.aim.yaw.degrees()),
                      .pitch = static_cast<float>(self.sights.aim.pitch.degrees()),
                      .status = status});
    return agents;
}

Vec3 stride_of(const Launch& launch, Ticks age, const Content& content) {
    const Ticks before = std::max(age - 1, 0);
    return position_at(launch, before + 1, content) - position_at(launch, before, content);
}

}  // namespace sortie
