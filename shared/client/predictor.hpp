#pragma once

#include <deque>

#include "shared/client/agent_tracks.hpp"
#include "shared/core/prefetch.hpp"
#include "shared/level/collision.hpp"
#include "shared/rules/replication.hpp"

namespace sortie {

/// Runs the client's own agent ahead of the server, by the server's own rules.
class Predictor {
public:
    /// With this many inputs unanswered, the agent waits for the server.
    static constexpr std::size_t max_pending = 240;

    Predictor(const Content& content, const Terrain& terrain)
        : content_(content), terrain_(terrain) {}

    /// Steps the agent, if there is one, and adds the shots that it fires. `others` are the agents
    /// at the input's view tick, which is where the server will have it meet them.
    void apply(const Input& input, std::span<const SeenAgent> others, std::vector<Shot>& shots);

    /// Takes the server's state after input `applied`. If that is not what was predicted, the later
    /// inputs are run again from it, and the shots that they now fire are added. Gives how far that
    /// moved the agent.
    Vec3 reconcile(std::uint32_t applied, const OwnState& server, std::vector<Shot>& shots);

    /// Gives the newest `most` inputs after `received`.
    std::vector<Input> inputs_after(std::uint32_t received, std::size_t most) const;

    const OwnState& state() const { return state_; }
    /// Gives what was under the crosshair at the newest input.
    LookHit sighting() const { return look_hit_; }
    std::size_t pending() const { return pending_.size(); }

    void prefetch(int wave) const { prefetch_owned(wave, pending_); }

private:
    struct Pending {
        Input input;
        std::vector<Hitbox> others;
        OwnState result;
        bool sent = false;  ///< Once an input is sent, its focus can no longer change.
    };

    struct PredictedAgent;

    void step(Pending& pending, std::vector<Shot>& shots);

    const Content& content_;
    Terrain terrain_;
    OwnState state_;
    OwnState expected_;  // What the server should have, as of the last input that it applied.
    LookHit look_hit_;
    std::deque<Pending> pending_;
};

}  // namespace sortie
