#include "shared/client/predictor.hpp"

#include "shared/net/replication/delta.hpp"
#include "shared/net/replication/messages.hpp"
#include "shared/rules/agents/readiness.hpp"
#include "shared/rules/weapons/weapon.hpp"

namespace sortie {

void Predictor::move(Intent& intent, const AgentDef& def, std::span<const Figure> others) {
    const MatchRules& rules = content_.match;
    Body& body = state_.body;
    await_shove(body, state_.shove);
    exert(body, state_.agility, intent, def, terrain_.collision, rules);
    if (traverse(body, state_.traversal, intent, def.body, def.climb, terrain_, rules)) return;
    steer(body, intent, def.body, rules);
    for (const Figure& other : others) {
        if (other.id != state_.identity.entity) yield_to(body, def.body, other.shape, rules);
    }
    slide(body, def.body, terrain_.collision, rules);
}

/// The rules that step() runs for every agent, in its order.
void Predictor::step(Pending& pending, std::vector<Shot>& shots) {
    OwnState& own = state_;
    if (own.identity.entity) {
        const AgentDef& def = content_.agent[own.identity.def];
        Intent intent = intent_of(pending.input);
        admit_intent(intent, def, own.condition, own.arsenal, own.sights, content_);
        move(intent, def, pending.others);
        look(own.sights, intent, def.aim,
             {own.identity, def.body.eye(own.body), pending.others, terrain_.collision,
              content_.match});
        hold_guard(own.guard, intent, def.block, content_.match);
        swing_weapon(own.swing, intent, melee_of(def, own.arsenal, content_));
        handle_weapon(own.arsenal, intent, content_);
        sighting_ = intent.sighting;
        if (!pending.sent && intent.fire && is_ready(own.arsenal, content_)) {
            const int steps = math::round_to_int(sighting_.distance * Input::focus_steps_per_metre);
            pending.input.focus = static_cast<std::uint16_t>(std::max(steps, 1));
            intent.focus = intent_of(pending.input).focus;
        }
        pull_trigger(own.arsenal, intent, {own.identity, own.body, terrain_.collision}, content_,
                     shots);
    }
    pending.sent = true;
    pending.result = own;
}

void Predictor::apply(const Input& input, std::span<const SeenAgent> others,
                      std::vector<Shot>& shots) {
    Pending& pending = pending_.emplace_back(Pending{input});
    pending.others.reserve(others.size());
    for (const SeenAgent& other : others) pending.others.push_back(other.figure());
    step(pending, shots);
}

Vec3 Predictor::reconcile(std::uint32_t applied, const OwnState& server, std::vector<Shot>& shots) {
    for (; !pending_.empty() && !is_after(pending_.front().input.sequence, applied);
         pending_.pop_front()) {
        expected_ = pending_.front().result;
    }
    expected_.health = state_.health = server.health;
    expected_.pace_percent = state_.pace_percent = server.pace_percent;
    expected_.briefing = state_.briefing = server.briefing;
    if (identical(expected_, server)) return {};

    const OwnState before = std::exchange(state_, server);
    expected_ = server;
    for (Pending& pending : pending_) step(pending, shots);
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
