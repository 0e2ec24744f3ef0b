#include "shared/client/predictor.hpp"

#include "shared/net/replication/delta.hpp"
#include "shared/net/replication/messages.hpp"
#include "shared/rules/agent_step.hpp"
#include "shared/rules/combat/weapons/weapon.hpp"

namespace sortie {

/// The client's own agent, as the rules of shared/rules/agent_step.hpp see it.
struct Predictor::PredictedAgent {
    OwnState& own;
    Pending& pending;
    std::vector<Shot>& fired;
    const Content& content;
    const Terrain& terrain;
    Intent intent = intent_of(pending.input);

    // It is the only agent that a client steps, and its inputs are never late.
    void each(const auto& rule) {
        const Collision::Moment then = terrain.collision.at(own.ride.clock);
        rule(*this);
    }
    void each_acting(const auto& rule) { each(rule); }
    Tick seen_tick() const { return pending.input.view_tick; }
    static bool is_lagging() { return true; }

    template <class Row>
    Row& row() const {
        return own.*field_of_type<Row, OwnState>();
    }

    template <class Row>
    Row* find_row() const {
        return &row<Row>();
    }
    template <class Row>
    Row& make_row() const {
        return row<Row>();
    }
    const AgentDef& def() const { return content.agent[own.identity.def]; }
    std::vector<Shot>& shots() const { return fired; }
    std::span<const Hitbox> seen_hitboxes() const { return pending.others; }

    void yield_to_others(Body& body, const BodyDef& body_def) const {
        yield_to_hitboxes(body, body_def, own.identity.entity, pending.others, content.match);
    }

    /// The input tells the server where the shot converges, so that both ends fire the same one.
    void settle_focus() {
        if (pending.sent || !intent.fire || !is_ready(own.arsenal, content)) return;
        const int steps =
            math::round_to_int(intent.sighting.distance * Input::focus_steps_per_metre);
        pending.input.focus = static_cast<std::uint16_t>(std::max(steps, 1));
        intent.focus = intent_of(pending.input).focus;
    }

    void statuses_changed() const {
        if (own.statuses.list.empty()) own.statuses.clock = 0;
        own.condition = StatusSet{own.condition, &own.statuses, content.status}.sum();
    }

    // Only the server has a navmesh, deals damage and sends cues.
    static void reach(StepPoint /*point*/) {}
    static bool is_on_navmesh() { return false; }
    static bool keeps_to_navmesh() { return false; }
    static bool walk_on_navmesh(Body& /*body*/) { return false; }
    static void find_navmesh() {}
    static void check_bounds() {}
    static void strike(const MeleeDef& /*melee*/) {}
    static void pulse(const PulseDef& /*pulse*/, const TimedStatus& /*status*/) {}
    static void tell(DefId<AbilityDef> /*ability*/, Ticks /*ticks*/) {}
    static void land(const Identity& /*user*/, DefId<AbilityDef> /*ability*/) {}
    static bool ram(const StrikeDef& /*blow*/, const HitEffects& /*effects*/) { return false; }
    static void crash(Vec3 /*position*/) {}
    static std::optional<float> distance_to(EntityId /*other*/, Vec3 /*from*/) {
        return std::nullopt;
    }
    static void cue(CueKind /*kind*/, Vec3 /*position*/, EntityId /*object*/ = {}) {}
};

void Predictor::step(Pending& pending, std::vector<Shot>& shots) {
    if (state_.identity.entity) {
        PredictedAgent agent{state_, pending, shots, content_, terrain_};
        step_agents(agent);
        look_hit_ = agent.intent.sighting;
    }
    pending.sent = true;
    pending.result = state_;
}

void Predictor::apply(const Input& input, std::span<const SeenAgent> others,
                      std::vector<Shot>& shots) {
    Pending& pending = pending_.emplace_back(Pending{input});
    pending.others.reserve(others.size());
    for (const SeenAgent& other : others) pending.others.push_back(other.hitbox());
    step(pending, shots);
}

Vec3 Predictor::reconcile(std::uint32_t applied, const OwnState& server, std::vector<Shot>& shots) {
    for (; !pending_.empty() && !is_after(pending_.front().input.sequence, applied);
         pending_.pop_front()) {
        expected_ = pending_.front().result;
    }
    expected_.health = state_.health = server.health;
    expected_.shield = state_.shield = server.shield;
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
