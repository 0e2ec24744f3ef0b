#pragma once

#include "shared/client/asset_library.hpp"
#include "shared/client/clocks.hpp"
#include "shared/client/controls.hpp"
#include "shared/client/predictor.hpp"
#include "shared/client/shots.hpp"
#include "shared/net/replication/snapshot_receiver.hpp"
#include "shared/rules/mode/game_view.hpp"

namespace sortie {

/// One match, as a client sees it.
class Round {
public:
    Round(const message::Welcome& welcome, std::shared_ptr<const Content> content,
          std::shared_ptr<const ClientLevel> level, ClientReport& report);
    Round(const Round&) = delete;
    Round& operator=(const Round&) = delete;

    const Content& content() const { return *content_; }
    const std::shared_ptr<const Content>& shared_content() const { return content_; }
    const std::shared_ptr<const ClientLevel>& level() const { return level_; }
    /// Gives the level's collision, with its doors and walls as they are now, and its movers at
    /// `view_tick`.
    const Collision& collision() const { return collision_; }
    const MatchStatus& briefing() const { return snapshots_.own().briefing; }
    /// Gives the roster, the objectives and the variables that this client may see.
    const GameView& game() const { return game_; }
    /// The round's number rises with each match, level and restart.
    std::uint32_t number() const { return welcome_.round; }
    /// Gives the client's seat, which is no_seat for a spectator.
    std::uint8_t seat() const { return welcome_.seat; }

    /// Gives the own agent as predicted. Its entity is null while there is none.
    const OwnState& self() const { return predictor_.state(); }
    /// Gives the own agent's abilities, statuses and stats as predicted. There must be an own
    /// agent.
    AbilityUser abilities() const;
    /// Lists the statuses of any agent, by their names.
    std::vector<std::pair<std::string_view, int>> statuses_of(EntityId agent) const;
    /// Gives what is under the own agent's crosshair.
    LookHit sighting() const { return predictor_.sighting(); }
    /// Gives where to draw the own agent. A correction is spread over about a tenth of a second.
    Vec3 smoothed_position() const;
    /// Gives that place between the last two ticks, so that it moves evenly at any frame rate.
    Vec3 drawn_position() const { return smoothed_position() - stride_ * stride_left_; }
    /// Gives the eye in the same way. It is zero while there is no own agent.
    Vec3 drawn_eye() const;
    /// Gives how far from the start of its track to draw a mover or a sliding door.
    Vec3 offset_of(FixtureId fixture) const { return collision_.offset_of(fixture, view_tick_); }

    /// Gives the other agents, interpolated to view_tick().
    std::vector<SeenAgent> agents() const;
    std::vector<SeenProjectile> projectiles() const { return shots_.list(); }
    /// Gives the newest known state of every row, with no interpolation.
    const View& view() const { return snapshots_.view(); }

    /// Gives only the rows that the newest snapshot carried.
    const View& last_snapshot() const { return snapshots_.fresh(); }
    Tick last_snapshot_tick() const { return last_snapshot_tick_; }
    /// Gives the tick of the newest own state.
    Tick snapshot_tick() const { return snapshot_tick_; }
    double view_tick() const { return view_tick_; }
    /// Gives about the tick of the newest snapshot, as a clock that runs evenly.
    double server_tick() const { return view_tick_ + 2 * welcome_.snapshot_interval; }
    /// Gives the tick at which the server should apply the newest input.
    Tick predicted_tick() const;
    /// Counts the own shots whose outcome the client or the server has yet to tell.
    std::size_t unsettled_shots() const { return shots_.unsettled(); }

    // The rest is for the Client that owns the round. A read is false if the message is malformed.

    bool read(const message::Snapshot& snapshot, Time now);
    bool read(const message::ReliableEvents& message);
    bool read(const message::GameUpdate& update) { return game_.apply(update.changes); }
    bool read(const message::GameMessage& sent) const;
    bool started() const { return started_; }
    /// Runs the ticks that are due, and gives how many.
    int advance(Time now, const Controls& controls);
    /// Gives the time of the first tick that is due no sooner than that.
    std::optional<Time> next_tick(Time earliest = {}) const;
    message::Inputs inputs() const;

    void prefetch(int wave) const;

private:
    void read_own_state(const message::Snapshot& snapshot, Time now);
    void tell_events();
    float eye_height() const;
    void play_tick(Time moment, const Controls& controls);

    message::Welcome welcome_;
    std::shared_ptr<const Content> content_;
    std::shared_ptr<const ClientLevel> level_;
    Collision collision_;
    ClientReport& report_;

    SnapshotReceiver snapshots_;
    AgentTracks tracks_;
    Predictor predictor_;
    Shots shots_;
    PacedClock paced_clock_;
    ViewClock view_clock_;
    InputClock input_clock_;

    bool started_ = false;
    std::vector<ReliableEvents> untold_events_;
    std::uint8_t own_teleports_ = 0;
    Tick last_snapshot_tick_ = 0;
    Tick snapshot_tick_ = 0;
    double view_tick_ = 0;
    std::uint32_t sequence_ = 0;
    std::uint32_t received_ = 0;
    Vec3 smoothing_;
    // The last tick moved the own agent and raised its eye this far, and that share is not yet
    // drawn.
    Vec3 stride_;
    float eye_rise_ = 0;
    float stride_left_ = 0;
    Time last_tick_at_{};
    GameView game_{*content_};
};

}  // namespace sortie
