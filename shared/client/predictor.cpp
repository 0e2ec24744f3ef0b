#include "shared/client/predictor.hpp"

#include "shared/net/replication/delta.hpp"
#include "shared/net/replication/messages.hpp"

namespace sortie {

void Predictor::step(Pending& pending, std::vector<Shot>& shots) {
    if (state_.identity.entity) {
        const Intent intent = intent_of(pending.input);
        Body& body = state_.body;
        const BodyDef& def = content_.agent[state_.identity.def].body;
        if (!traverse(body, state_.traversal, intent, def,
                      content_.agent[state_.identity.def].climb, terrain_, content_.match)) {
            steer(body, intent, def, content_.match);
            for (const Capsule& other : pending.obstacles)
                yield_to(body, def, other, content_.match);
            slide(body, def, terrain_.collision, content_.match);
        }
        use_weapon(state_.arsenal, intent, state_.identity, body.position, content_, shots);
    }
    pending.result = state_;
}

void Predictor::apply(const Input& input, std::span<const SeenAgent> others,
                      std::vector<Shot>& shots) {
    // Enough for the widest body, and for any correction that is smoothed.
    constexpr float within_reach = 8;
    Pending& pending = pending_.emplace_back(Pending{input});
    for (const SeenAgent& other : others) {
        const bool near = other.body.distance_to(state_.body.position) < within_reach;
        if (near && other.id != state_.identity.entity) pending.obstacles.push_back(other.body);
    }
    step(pending, shots);
}

Vec3 Predictor::reconcile(std::uint32_t applied, const OwnState& server) {
    for (; !pending_.empty() && !is_after(pending_.front().input.sequence, applied);
         pending_.pop_front()) {
        expected_ = pending_.front().result;
    }
    expected_.health = state_.health = server.health;  // Health is told, never predicted.
    if (identical(expected_, server)) return {};

    const OwnState before = std::exchange(state_, server);
    expected_ = server;
    std::vector<Shot> shown_already;
    for (Pending& pending : pending_) step(pending, shown_already);
    const bool same_agent = before.identity.entity == server.identity.entity;
    return same_agent ? state_.body.position - before.body.position : Vec3{};
}

std::vector<Input> Predictor::inputs_after(std::uint32_t received, std::size_t most) const {
    std::vector<Input> inputs;
    for (std::size_t i = pending_.size() - std::min(most, pending_.size()); i < pending_.size();
         ++i) {
        if (is_after(pending_[i].input.sequence, received)) inputs.push_back(pending_[i].input);
    }
    return inputs;
}

}  // namespace sortie
