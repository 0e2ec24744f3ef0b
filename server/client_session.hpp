#pragma once

#include <memory>

#include "server/bandwidth.hpp"
#include "server/game_view_sender.hpp"
#include "server/host.hpp"
#include "server/input_queue.hpp"
#include "server/message_queue.hpp"
#include "server/options.hpp"
#include "server/packet_router.hpp"
#include "sim/stage.hpp"

namespace sortie {

/// A token's claim wins, even if it is empty.
inline const std::string& loadout_of(const JoinRequest& request) {
    return request.claims ? request.claims->loadout : request.loadout;
}

/// One client's session with the server: what it is sent, and what it has sent.
class ClientSession {
public:
    /// A client has this long to say that it is ready, however many rounds begin meanwhile. A
    /// player may then go this long without sending an input.
    static constexpr Time patience = std::chrono::seconds{60};
    static constexpr RateLimit chat_limit{.burst = 4, .interval = std::chrono::seconds{1}};

    ClientSession(Connection& connection, JoinRequest request, std::uint8_t seat, const Host& host,
                  Time now);

    /// Begins a round. Nothing of the match is sent until the client says that it is ready.
    void welcome(std::shared_ptr<const Stage> stage, const ReconnectKey& reconnect_key,
                 int snapshot_interval, std::vector<Timed<Cue>> opening_cues);
    const std::shared_ptr<PacketQueue>& packets() const { return packets_; }
    /// Hands its connection the packets that have come.
    void read_packets();
    /// Reads its messages, sends the next part of any download and checks its deadline.
    void tick(Time now);
    /// Moves its clock on within a tick.
    void set_time(Time now) { now_ = now; }
    bool is_downloading() const { return !round_.ready && connection_.reliable_backlog() > 0; }
    /// Limits the packets of a download that each tick sends.
    void share_downloads(std::size_t packets) { download_packets_ = packets; }
    /// Keeps those that are its own, for the next message of events.
    void note_wounds(std::span<const Wound> wounds) {
        if (round_.ready) add_wounds(round_.wounds, wounds, seat_);
    }
    /// Queues the events alone, as when a round ends between two frames.
    void send_events(EventFrame& frame, const OwnState& own);
    /// `viewer` is the player whose private variables it may see, or 0.
    void send_frame(EventFrame& frame, ViewChanges& rows, const GameEntries& game,
                    const OwnState& own, RecordKey viewer);
    void send(const GameMessage& sent);
    void send(const message::Chat& chat) { send_reliably(chat); }
    void send(const message::Status& status);
    void announce(const std::string& text) { send_reliably(message::Announcement{text}); }

    const std::string& name() const { return request_.name; }
    /// This comes from the join token, and is empty without one.
    std::string player_id() const { return request_.claims ? request_.claims->player_id : ""; }
    std::string loadout() const { return loadout_of(request_); }
    Time joined() const { return joined_; }
    /// Returns its address when it joined. The connection may be gone by the time that this is
    /// asked.
    const Address& first_address() const { return first_address_; }
    const Connection& connection() const { return connection_; }
    std::uint8_t seat() const { return seat_; }
    bool ready() const { return round_.ready; }
    /// Returns true if it played in the last round, and has yet to load this one.
    bool is_awaited() const { return round_.awaited && !round_.ready; }
    /// Counts the inputs that it has had applied, in all its rounds.
    std::int64_t ticks_played() const { return ticks_played_; }
    const Traffic& traffic() const { return connection_.traffic(); }
    std::optional<Input> take_input();
    /// Drops the inputs that a slowed match has fallen behind on.
    void drop_stale_inputs();
    /// Adds the game messages that are due in this tick.
    void take_messages(std::vector<Command>& commands) { messages_.take(commands); }
    /// Gives the lines that it has said since the last call.
    std::vector<message::Chat> take_chat() { return std::exchange(said_, {}); }

    /// Gives the reason for which the session must be closed, if there is one.
    std::optional<CloseReason> fault() const { return fault_; }

    void prefetch(int wave) const {
        prefetch_owned(wave, packets_, round_.inputs, round_.snapshots);
        connection_.prefetch(wave);
    }

private:
    struct Round {
        std::uint32_t number = 0;
        bool awaited = false;
        bool played = false;
        bool ready = false;
        InputQueue inputs;
        SnapshotSender snapshots;
        EventSender events;
        GameViewSender game;
        std::vector<SeenWound> wounds;
    };

    void read_messages();
    void keep_loading();
    void earn_credit(Time elapsed);
    SendAllowance allowance() const;
    std::ptrdiff_t bytes_per_second() const;
    std::ptrdiff_t bytes_per_frame() const;
    std::ptrdiff_t credit() const;
    bool handle(const message::Fetch& fetch);
    bool handle(const message::Ready& ready);
    bool handle(const message::Inputs& inputs);
    bool handle(const message::GameMessage& sent);
    bool handle(const message::Say& say);
    void send_game_update(const GameEntries& entries, RecordKey viewer);
    void send_reliably(const ServerMessage& message);

    Connection& connection_;
    std::shared_ptr<PacketQueue> packets_ = std::make_shared<PacketQueue>();
    JoinRequest request_;
    Address first_address_ = connection_.peer();
    std::uint8_t seat_;
    Host host_;
    Time joined_;
    Time now_;
    Time last_tick_ = now_;
    Time deadline_;
    std::int64_t ticks_played_ = 0;
    std::shared_ptr<const Stage> stage_;

    Round round_;
    std::uint32_t rounds_begun_ = request_.next_round;
    bool ready_earns_time_ = true;
    int snapshot_interval_ = 1;
    std::ptrdiff_t bytes_earned_ = 0;  // Its credit is this, less all that it has been sent.
    std::size_t download_packets_ = max_packets_per_flush;
    std::uint64_t bytes_queued_ = 0;  // This counts all its reliable messages.

    MessageQueue messages_;
    Allowance chat_used_;
    std::vector<message::Chat> said_;

    std::optional<CloseReason> fault_;
    std::array<bool, 2> fetched_{};
    AssetKind upload_kind_ = AssetKind::pack;
    ByteView upload_;
    std::shared_ptr<const Stage> upload_owner_;
};

}  // namespace sortie
