#include "sim/ai/navigation/routes.hpp"

namespace sortie {
namespace {

constexpr float personal_space = 0.3F;

Vec3 push_on(const BroadphaseProxy& self, const BroadphaseProxy& other) {
    const Vec3 offset = self.shape.foot - other.shape.foot;
    if (other.id == self.id || std::abs(offset.y) > self.shape.height) return {};
    const float apart = length(flat(offset));
    // Two on one spot part by id.
    if (apart < 1e-3F) return {self.id < other.id ? 1.0F : -1.0F, 0, 0};
    const float comfortable = self.shape.radius + other.shape.radius + personal_space;
    return flat(offset) * (3 * (comfortable - apart) / (comfortable * apart));
}

}  // namespace

void separate_agents(Table<Intent>& intents, const Table<Route>& routes, const Crowd& crowd) {
    for (const Faction faction : crowd.factions()) {
        for (const BroadphaseProxy& self : crowd[faction].all()) {
            const Route* route = routes.find(self.id);
            // A dash goes the way that was checked for it.
            if (!route || route->ladder.unjostled > 0 || intents.at(self.id).buttons.dash) continue;
            Vec3 push;
            crowd[faction].near(
                self.shape.foot, self.shape.radius + personal_space,
                [&](const BroadphaseProxy& other) { push += push_on(self, other); });
            Vec3& move = intents.at(self.id).move;
            // Pushed straight back, it would never get past someone who stands still.
            const float against = -dot(push, move);
            if (against > 0 && std::abs(cross(push, move).y) < 0.1F * against)
                push += cross(move, up(0.3F));
            move = limited(move + push, 1);
        }
    }
}

}  // namespace sortie
