#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "server/client_session.hpp"
#include "server/load_wait.hpp"
#include "server/pacing.hpp"
#include "server/recorded_match.hpp"
#include "server/seating.hpp"

namespace sortie {

/// A group of clients and the match that they are in. Rooms share nothing that they change, so
/// several may tick at once; everything else is for the server's own thread.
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

    /// Tells whether the backend's list of players, if there is one, lets this client in.
    bool invites(const JoinRequest& request) const;
    /// Takes over any earlier claim to the seat. no_seat admits a spectator.
    void admit(SessionId id, Connection& connection, const JoinRequest& request, std::uint8_t seat,
               Time now);
    /// If the player has played and did not choose to go, autoplay holds the seat for a while.
    void release(SessionId id, CloseReason reason, Time now);
    /// Queues an operator's command for the next tick. Returns false if too many are waiting.
    bool order(const Command& command);

    /// Runs one tick of the server. Any exception is kept as the fault.
    void tick(Time now);
    const std::optional<std::string>& fault() const { return fault_; }
    bool is_over() const;
    /// Starts another match for the same clients.
    void restart(Match next);
    void finish();
    /// Leaves the match for another server. Returns false if it cannot.
    bool hand_over();

    int snapshot_interval() const;
    std::uint64_t number() const { return number_; }
    const std::string& name() const { return name_; }
    /// Returns true while no one has come to its resumed match.
    bool is_waiting() const { return waiting_; }
    /// Returns true while it is kept open for players who have yet to come.
    bool expects_players(Time now) const;
    /// Returns true if it has stood still for as long as it waits, and no one has come.
    bool is_forsaken(Time now) const { return gathering_ && now >= open_until_ && players() == 0; }
    /// This is what a backend asked for, if one did.
    const std::optional<MatchRequest>& request() const { return request_; }
    const RecordedMatch& game() const { return *game_; }
    Seating& seating() { return seating_; }
    std::map<SessionId, ClientSession>& clients() { return clients_; }
    std::size_t spectators() const;
    std::size_t players() const { return clients_.size() - spectators(); }
    Match& match() { return game_->match(); }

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
    void advance(Time now);
    void broadcast();

    std::uint64_t number_;
    std::string name_;
    Host host_;
    std::optional<MatchRequest> request_;
    Seating seating_;
    bool seating_changed_ = true;
    std::vector<SessionId> joined_;  // The match was last told that these hold the seats.
    std::map<SessionId, ClientSession> clients_;
    std::unique_ptr<RecordedMatch> game_;
    std::vector<Command> commands_;
    Pacing pacing_;
    ReliableEvents reliable_events_;
    View view_;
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
