#pragma once

#include <atomic>
#include <list>
#include <memory>

#include "server/ended_matches.hpp"
#include "server/operation/bans.hpp"
#include "server/operation/queries.hpp"
#include "server/recovery/recovery.hpp"
#include "server/room.hpp"
#include "sim/replay/saved_game.hpp"

namespace sortie {

/// Hosts matches behind one port. It owns no socket and reads no clock, so the same code serves
/// over UDP and over a virtual network. It is for one thread, except where it says otherwise, and
/// no running match needs anything of that thread.
class Server {
public:
    /// It looks after its rooms at least this often.
    static constexpr Time update_interval = std::chrono::milliseconds{50};
    /// After a fault, it starts no match for autoplay alone for this long.
    static constexpr Time rest_after_fault = std::chrono::seconds{5};
    /// After a handover it stays for this long, to see whether another server takes the matches.
    static constexpr Time wait_for_takers = std::chrono::milliseconds{1500};
    /// If there are other servers, it stays for this long instead, and sends its clients to them.
    static constexpr Time referral_time = std::chrono::seconds{5};

    /// Throws InputError if no match can be made from the stage and the options.
    Server(std::shared_ptr<const Stage> stage, ServerOptions options, SendDatagram send);

    /// Makes the next match go on from this saved game.
    void resume(const LoadedGame& game);
    /// Sets the stage of later matches. Throws InputError, and changes nothing, if none
    /// could be made from it.
    void replace_stage(std::shared_ptr<const Stage> stage);

    /// Waits until the matches in its folder are rebuilt, so that they are the first that it runs.
    void recover();

    /// Returns false if it had made that very match already. Throws InputError, or Declined.
    bool make_match(const MatchRequest& request);
    /// Gives null if no running match has that name.
    Room* find_room(std::string_view name);
    /// The room is gone after this.
    void end_match(Room& room);
    /// Says why no further match can start, or is empty if one can.
    std::string_view why_no_room() const;

    /// From now on the matches run on threads, by that clock. The SendDatagram must allow that.
    void start_threads(Clock clock);
    /// Any thread may call this. It queues a packet for its match, and returns false for any other
    /// datagram, which `receive` must then be given.
    bool deliver(Time now, const Address& from, ByteView datagram);
    /// Any thread may call this, and one should while datagrams come. See Scheduler::watch.
    void watch_threads() { scheduler_.watch(); }
    /// Any thread may call this, for a datagram that it could not hand over.
    void count_dropped_datagram() { journal_->count(&ServerCounters::datagrams_dropped); }
    /// Holds the room between two turns, so that its match can be used.
    Scheduler::Pause pause(const Room& room) { return {scheduler_, room.number()}; }

    /// Any answer goes through `reply` if that is given, as does all of a session that this opens.
    void receive(Time now, const Address& from, ByteView datagram, SendDatagram reply = {});
    /// Runs the ticks that are due, unless threads do. Gives the time at which it next has work.
    Time update(Time now);

    /// Tells the clients, admits no one new and starts no match.
    void drain(Time grace);
    /// Drains by leaving each match for another server. Throws InputError unless it records.
    void hand_over();
    bool is_draining() const { return drain_deadline_.has_value(); }
    /// Returns true if it is draining, and the last player has gone or the grace has run out.
    bool is_drained() const;
    /// Tells the clients, and closes the replays.
    void shut_down();

    void close(Room& room, SessionId id, CloseReason reason);
    /// Applies a change to the bans, and expels whoever it covers. The future says whether the
    /// change reached the file of bans, and is invalid if there is none.
    std::future<bool> change_bans(const std::function<void(Bans&)>& change);

    /// The future is ready once the files show all that has happened so far. It may be invalid.
    std::future<bool> files_written() { return storage_.barrier(); }

    Time now() const { return now_; }
    const ServerOptions& options() const { return options_; }
    const Bans& bans() const { return bans_; }
    const ServerCounters& counters() const { return counters_; }
    const TickTimes& tick_times() const { return tick_times_; }
    const LoadMeter& load() const { return load_; }
    /// Gives what each room costs, by its number.
    const std::map<std::uint64_t, Scheduler::Usage>& usage() const { return usage_; }
    const Listener& listener() const { return listener_; }
    std::list<Room>& rooms() { return rooms_; }
    std::uint64_t rooms_opened() const { return rooms_opened_; }
    const EndedMatches& ended() const { return ended_; }
    const Stage& stage() const { return *stage_; }
    std::size_t players() const;
    std::size_t results_waiting() const { return outbox_ ? outbox_->waiting() : 0; }

private:
    SendDatagram counted(SendDatagram send);
    std::optional<Refusal> admit(SessionId id, const JoinRequest& request);
    std::optional<Refusal> admit_player(SessionId id, const JoinRequest& request);
    /// Admits a client that has lost its session, but only to the place that it had.
    std::optional<Refusal> readmit(SessionId id, const JoinRequest& request);
    std::optional<Refusal> admit_to_new_match(SessionId id, const JoinRequest& request);
    Refusal refuse(Refusal refusal, std::string_view reason);
    /// Finds the seat that is the player's already. The room is null if there is none.
    std::pair<Room*, std::uint8_t> find_own_seat(const JoinRequest& request);
    /// Frees the seats that one source holds too many of, and returns whether there were any.
    bool free_hoarded_seats();
    std::optional<Refusal> admit_spectator(SessionId id, const JoinRequest& request);
    std::optional<Refusal> seat(Room& room, std::uint8_t seat, SessionId id,
                                const JoinRequest& request);
    void enter(Room& room, std::uint8_t seat, SessionId id, const JoinRequest& request);
    std::optional<Refusal> check_loadout(const Content& content, const JoinRequest& request);
    /// Gives nothing, and counts a fault, if the match's scripts cannot be loaded this time.
    std::optional<Match> try_match(const std::function<Match()>& make);
    std::optional<Match> new_match(std::size_t seats);
    void note_fault(const std::string& line);
    /// Gives the match that follows one that is over, unless the room is to close.
    std::optional<Match> next_match(Room& room);
    /// Takes what a Room's constructors take after the number.
    template <class... Arguments>
    Room& open_room(Arguments&&... arguments);
    void open_autoplay_room();
    /// Opens a room for the match that waits to be resumed, if there is one.
    void open_saved_room();
    void schedule(Room& room);
    void close_room(Room& room, RoomEnd cause);
    void take_farewell(SessionId id);
    void pass_on(Room& room);
    Vacancies vacancies() const;
    void take_up(RecoveredMatch recovered);
    void watch_folder();
    bool is_deserted(Room& room) const;
    /// Drops faulty sessions and restarts a finished match. Returns false if it closed the room.
    bool reap_room(Room& room);
    void reap_rooms();
    void collect_reports();
    Listing listing();

    std::shared_ptr<const Stage> stage_;
    ServerOptions options_;
    ServerCounters counters_;
    TickTimes tick_times_;
    std::shared_ptr<Journal> journal_ = std::make_shared<Journal>();
    KeyPair key_;
    std::shared_ptr<ResultOutbox> outbox_;
    Storage storage_;  // It locks the file of bans, and so comes before they are read.
    Bans bans_;
    ScriptLog script_log_{*journal_};
    LoadMeter load_;
    std::atomic<std::size_t> downloads_ = 0;
    Host host_{options_, *journal_, storage_, script_log_, load_, downloads_};
    std::unique_ptr<Recovery> recovery_;  // This is null unless it records.
    std::atomic<std::uint64_t> datagrams_sent_ = 0;
    std::atomic<std::uint64_t> bytes_sent_ = 0;
    std::atomic<std::uint64_t> datagrams_received_ = 0;
    std::atomic<std::uint64_t> bytes_received_ = 0;
    SendDatagram send_;
    PacketRouter router_;
    Listener listener_;
    Queries queries_;
    std::list<Room> rooms_;
    EndedMatches ended_;
    std::map<std::uint64_t, Scheduler::Usage> usage_;
    Scheduler scheduler_;  // Its threads use all of the above, and so must stop first.

    std::optional<Match> to_resume_;
    std::optional<Seating> seating_to_resume_;
    std::uint64_t seeds_taken_ = 0;
    std::uint64_t rooms_opened_ = 0;
    std::optional<Time> drain_deadline_;
    bool handed_over_ = false;
    std::future<bool> offers_written_;
    std::optional<Time> offered_at_;
    Time now_{};
    Time autoplay_rests_until_{};
    Time next_weighing_{};
};

template <class... Arguments>
Room& Server::open_room(Arguments&&... arguments) {
    Room& room = rooms_.emplace_back(++rooms_opened_, std::forward<Arguments>(arguments)...);
    schedule(room);
    return room;
}

}  // namespace sortie
