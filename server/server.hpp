#pragma once

#include <atomic>
#include <list>
#include <memory>

#include "server/operation/bans.hpp"
#include "server/operation/queries.hpp"
#include "server/room.hpp"
#include "shared/core/thread_pool.hpp"
#include "sim/replay/saved_game.hpp"

namespace sortie {

/// Hosts matches behind one port. It owns no socket and reads no clock, so the same code serves
/// over UDP and over a virtual network. It is for one thread, and starts any others itself.
class Server {
public:
    /// After a stall it runs this many ticks at once, and lets the rest of the time go.
    static constexpr int most_catch_up = 8;
    /// After a fault, it starts no match for autoplay alone for this long.
    static constexpr Time rest_after_fault = std::chrono::seconds{5};

    /// Throws InputError if no match can be made from the stage and the options.
    Server(std::shared_ptr<const Stage> stage, ServerOptions options, SendDatagram send);

    /// Makes the next match go on from this saved game.
    void resume(const LoadedGame& game);
    /// Sets the stage of later matches. Throws InputError, and changes nothing, if none
    /// could be made from it.
    void replace_stage(std::shared_ptr<const Stage> stage);

    /// Any answer goes through `reply` if that is given, as does all of a session that this opens.
    void receive(Time now, const Address& from, ByteView datagram, SendDatagram reply = {});
    /// Runs the ticks that are due. Gives the time at which it next has work.
    Time update(Time now);

    /// Tells the clients, admits no one new and starts no match.
    void drain(Time grace);
    bool is_draining() const { return drain_deadline_.has_value(); }
    /// Returns true if it is draining, and the last player has gone or the grace has run out.
    bool is_drained() const;
    /// Tells the clients, and closes the replays.
    void shut_down();

    void close(Room& room, SessionId id, CloseReason reason);
    /// Applies a change to the bans, and expels whoever it covers. The future says whether the
    /// change reached the file of bans, and is invalid if there is none.
    std::future<bool> change_bans(const std::function<void(Bans&)>& change);

    Time now() const { return now_; }
    const ServerOptions& options() const { return options_; }
    const Bans& bans() const { return bans_; }
    const ServerCounters& counters() const { return counters_; }
    const TickTimes& tick_times() const { return tick_times_; }
    const Listener& listener() const { return listener_; }
    std::list<Room>& rooms() { return rooms_; }
    std::size_t players() const;

private:
    SendDatagram counted(SendDatagram send);
    std::optional<Refusal> admit(SessionId id, const JoinRequest& request);
    std::optional<Refusal> admit_player(SessionId id, const JoinRequest& request);
    /// Finds the seat that is the player's already. The room is null if there is none.
    std::pair<Room*, std::uint8_t> find_own_seat(const JoinRequest& request);
    /// Frees the seats that one source holds too many of, and returns whether there were any.
    bool free_hoarded_seats();
    std::optional<Refusal> admit_spectator(SessionId id, const JoinRequest& request);
    std::optional<Refusal> seat(Room& room, std::uint8_t seat, SessionId id,
                                const JoinRequest& request);
    std::optional<Refusal> check_loadout(const Content& content, const JoinRequest& request);
    /// Gives nothing, and counts a fault, if the match's scripts cannot be loaded this time.
    std::optional<Match> try_match(const std::function<Match()>& make);
    std::optional<Match> new_match(std::size_t seats);
    void note_fault(const std::string& line);
    Room& open_room(const std::string& name, Match match, std::optional<Seating> seating = {});
    /// Opens a room for the match that waits to be resumed, if there is one.
    void open_saved_room();
    void close_room(Room& room, CloseReason reason);
    /// Drops faulty sessions and restarts a finished match. Returns false if it closed the room.
    bool reap_room(Room& room);
    void reap_rooms();
    void tick(bool late);
    void collect_reports();
    Listing listing();

    std::shared_ptr<const Stage> stage_;
    ServerOptions options_;
    ServerCounters counters_;
    TickTimes tick_times_;
    std::shared_ptr<Journal> journal_ = std::make_shared<Journal>();
    Storage storage_;  // It locks the file of bans, and so comes before they are read.
    Bans bans_;
    ScriptLog script_log_{*journal_};
    std::atomic<std::uint64_t> datagrams_sent_ = 0;
    std::atomic<std::uint64_t> bytes_sent_ = 0;
    SendDatagram send_;
    Listener listener_;
    Queries queries_;
    std::list<Room> rooms_;
    ThreadPool pool_;

    std::optional<Match> to_resume_;
    std::optional<Seating> seating_to_resume_;
    std::uint64_t seeds_taken_ = 0;
    std::uint64_t rooms_opened_ = 0;
    std::optional<Time> drain_deadline_;
    Time now_{};
    Time autoplay_rests_until_{};
    Time schedule_start_{};
    std::int64_t ticks_scheduled_ = 0;
    message::Status status_;
};

}  // namespace sortie
