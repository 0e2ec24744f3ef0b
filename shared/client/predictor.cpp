#include "shared/client/predictor.hpp"

#include "shared/net/replication/delta.hpp"
#include "shared/net/replication/messages.hpp"

namespace sortie {

void Predictor::step(const Input& input, std::vector<Launch>& shots) {
    if (!state_.identity.entity) return;
    const Intent intent = intent_of(input);
    const BodyDef& def = content_.agent[state_.identity.def].body;
    steer(state_.body, intent, def, content_.match);
    for (const Capsule& other : obstacles_) yield_to(state_.body, def, other, content_.match);
    slide(state_.body, def, level_, content_.match);
    use_weapon(state_.arsenal, intent, state_.identity, state_.body.position, content_, shots);
}

void Predictor::apply(const Input& input, std::vector<Launch>& shots) {
    step(input, shots);
    pending_.push_back({input, state_});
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
    std::vector<Launch> shown_already;
    for (Pending& pending : pending_) {
        step(pending.input, shown_already);
        pending.result = state_;
    }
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
