#pragma once

#include <vector>

#include "shared/client/bulletml_shots.hpp"
#include "shared/client/homing_shots.hpp"
#include "shared/client/own_shots.hpp"
#include "shared/core/prefetch.hpp"
#include "shared/rules/combat/weapons/shot.hpp"

namespace sortie {

/// Every projectile that a client flies: its own, and everyone else's.
class Shots {
public:
    Shots(std::uint8_t seat, const Airspace& air)
        : seat_(seat), air_(air), own_(air), remote_(air), homing_(air), bulletml_(air) {}
    Shots(const Shots&) = delete;
    Shots& operator=(const Shots&) = delete;
    ~Shots() { own_.withdraw_unconfirmed(); }

    void predict(const Shot& shot, Tick view_tick, Time now);
    /// Takes the shots that the unanswered inputs fire when they are run again after a correction.
    void revise(std::span<const Shot> shots);
    /// The events are complete up to `tick`, and hold every shot of the inputs up to `applied`.
    void read(const ReliableEvents& reliable_events, Tick tick, std::uint32_t applied);

    /// Call it once for each of the client's ticks.
    void advance_own(const AgentTracks& agents, const Table<PropView>& props) {
        own_.advance(agents, props);
    }
    /// Call it after a frame's ticks.
    void advance_others(Tick predicted_tick, Time now);

    std::vector<SeenProjectile> list() const;
    std::size_t unsettled() const { return own_.unsettled(); }

    void prefetch(int wave) const { prefetch_owned(wave, own_); }

private:
    void add(const Projectile& projectile, EntityId target);

    std::uint8_t seat_;
    Airspace air_;
    OwnShots own_;
    RemoteProjectiles remote_;
    HomingShots homing_;
    BulletmlShots bulletml_;
    Tick shown_tick_ = 0;
};

}  // namespace sortie
