#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "server/client_session.hpp"
#include "server/load_wait.hpp"
#include "server/match_clock.hpp"
#include "server/pacing.hpp"
#include "server/recorded_match.hpp"
#include "server/seating.hpp"

namespace sortie {

/// A group of clients and the match that they are in. Its turns may run on any thread, and all else
/// is for the server's own.
///
/// A turn holds the room's lock except while the world steps. The server takes it to use the seats
/// or a client's connection, and pauses the room to use the match. Only the server adds and removes
/// clients, so it needs neither to list them.
class Room {
public:
    /// A match goes on for this long after it is won or lost.
    static constexpr int curtain_seconds = 3;
    /// Once one player is ready, a match that was made or recovered waits this long for the rest.
    static constexpr Time straggler_wait = std::chrono::seconds{3};
    static constexpr std::size_t most_waiting_orders = 256;
    /// A match's players share this much chat, and its spectators as much again.
    static constexpr RateLimit chat_limit{.burst = 16, .interval = std::chrono::milliseconds{125}};

    /// A resumed match keeps its players' seats for them, and waits for the first. They are known
    /// by `seating` if this server ran the match before, and otherwise by the world's roster.
    Room(std::uint64_t number, std::string name, Match match, const Host& host,
         std::optional<Seating> seating = {});
    // These two stand still until their players come.
    Room(std::uint64_t number, const MatchRequest& request, Match match, const Host& host,
         Time now);
    Room(std::uint64_t number, RecoveredMatch recovered, const Host& host, Time now);
    ~Room();

    std::unique_lock<std::recursive_mutex> lock() const { return std::unique_lock{mutex_}; }

    /// Tells whether the backend's list of players, if there is one, lets this client in.
    bool invites(const JoinRequest& request) const;
    /// Takes over any earlier claim to the seat. no_seat admits a spectator.
    void admit(SessionId id, Connection& connection, const JoinRequest& request, std::uint8_t seat,
               Time now);
    /// If the player has played and did not choose to go, autoplay holds the seat for a while.
    void release(SessionId id, CloseReason reason, Time now);
    /// Queues an operator's command for the next tick. Returns false if too many are waiting.
    bool order(const Command& command);

    /// Its first tick is due then.
    void start_clock(Time start) { clock_ = {start, tick_rate_}; }
    /// Runs the ticks that are due, as far as the next frame. Any exception is kept as the fault.
    Scheduler::TurnResult take_turn(const Clock& clock, const Scheduler::Usage& usage);
    /// Returns false if its last turn left nothing for the server to see to.
    bool needs_attention() const { return needs_attention_ || players() == 0; }
    const std::optional<std::string>& fault() const { return fault_; }
    bool is_over() const;
    /// Starts another match for the same clients.
    void restart(Match next);
    void finish();
    /// Leaves the match for another server. Returns false if it cannot.
    bool hand_over();

    struct SeatFacts {
        Control control = Control::empty;
        std::int64_t kills = 0;
    };
    // These are as of the last step, and need only the lock.
    const std::vector<SeatFacts>& seat_facts() const { return seat_facts_; }
    const Content& content() const { return stage_->content; }
    int pace_percent() const { return clock_.pace_percent(); }

    int snapshot_interval() const { return snapshot_interval_; }
    std::uint64_t number() const { return number_; }
    const std::string& name() const { return name_; }
    /// Returns true while no one has come to its resumed match.
    bool is_waiting() const {
        const auto held = lock();
        return waiting_;
    }
    /// Returns true while it is kept open for players who have yet to come.
    bool expects_players(Time now) const;
    /// Returns true if it has stood still for as long as it waits, and no one has come.
    bool is_forsaken(Time now) const {
        const auto held = lock();
        return gathering_ && now >= open_until_ && players() == 0;
    }
    /// This is what a backend asked for, if one did.
    const std::optional<MatchRequest>& request() const { return request_; }
    const RecordedMatch& game() const { return *game_; }
    Seating& seating() { return seating_; }
    std::map<SessionId, ClientSession>& clients() { return clients_; }
    std::size_t spectators() const { return spectators_; }
    std::size_t players() const { return clients_.size() - spectators(); }
    Match& match() { return game_->match(); }
    void prefetch(int wave) const;

private:
    Room(std::uint64_t number, std::string name, std::unique_ptr<RecordedMatch> game,
         const Host& host);

    void keep_state();
    std::size_t players_expected() const;
    bool must_gather(Time now);
    void renew_claims(Time now);
    void reserve_saved_seats();
    void keep_seat(Seating::Claim& claim, const ClientSession& client, CloseReason reason,
                   Time now);
    void change_scene();
    void begin_round(const std::vector<Timed<Cue>>& opening_cues = {});
    void welcome(ClientSession& client, const std::vector<Timed<Cue>>& opening_cues = {});
    bool must_wait(Time now);
    void command_seat(std::uint8_t seat, Time now);
    std::uint16_t loadout_choice(std::string_view name) const;
    std::string_view bot_loadout(std::uint8_t seat) const;
    void relay_chat(Time now);
    void note_world();
    int ticks_in_next_turn(const Scheduler::Usage& usage) const;
    void serve_clients(Time now);
    void share_downloads();
    Time run_tick(Time now, const Clock& clock, std::unique_lock<std::recursive_mutex>& held);
    void tell_step(Time now);
    void report_status(const LoadMeter::Turn& turn, Time now);
    void broadcast();

    mutable std::recursive_mutex mutex_;
    std::atomic<bool> needs_attention_ = false;
    std::uint64_t number_;
    std::string name_;
    Host host_;
    std::optional<MatchRequest> request_;
    Seating seating_;
    bool seating_changed_ = true;
    std::vector<SessionId> joined_;  // The match was last told that these hold the seats.
    std::map<SessionId, ClientSession> clients_;
    std::unique_ptr<RecordedMatch> game_;
    std::size_t spectators_ = 0;
    std::size_t downloads_ = 0;
    std::shared_ptr<const Stage> stage_;
    std::vector<SeatFacts> seat_facts_;
    std::size_t humans_ = 0;  // So many have ever played in the match.
    int tick_rate_;
    int snapshot_interval_;
    MatchClock clock_;
    int planned_ticks_ = 1;
    Time next_warning_{};
    message::Status status_;
    std::vector<Command> commands_;
    std::vector<Command> stepping_;  // The step reads these, while more may be queued.
    Pacing pacing_;
    ReliableEvents reliable_events_;
    View view_;
    ViewChanges view_changes_;
    GameEntries game_entries_;
    Ticks since_outcome_ = 0;
    bool waiting_ = false;
    bool gathering_ = false;
    Time open_until_{};
    std::optional<Time> starts_by_;
    LoadWait load_wait_;
    Allowance players_chat_;
    Allowance spectators_chat_;
    std::optional<std::string> fault_;
};

}  // namespace sortie
