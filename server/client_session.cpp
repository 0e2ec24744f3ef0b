#include "server/client_session.hpp"

#include <fmt/format.h>

namespace sortie {
namespace {

constexpr std::size_t download_piece_bytes = 32U << 10U;
/// Each piece puts the deadline off by this much, so a download must average 8 KiB a second.
constexpr Time time_per_piece = std::chrono::seconds{4};

}  // namespace

ClientSession::ClientSession(Connection& connection, JoinRequest request, std::uint8_t seat,
                             const Host& host, Time now)
    : connection_(connection),
      request_(std::move(request)),
      seat_(seat),
      host_(host),
      joined_(now),
      now_(now),
      deadline_(now + patience) {}

void ClientSession::welcome(std::shared_ptr<const Stage> stage, const ReconnectKey& reconnect_key,
                            int snapshot_interval, std::vector<Timed<Cue>> opening_cues) {
    if (stage_ && stage_->pack.digest != stage->pack.digest)
        fetched_[static_cast<std::size_t>(AssetKind::pack)] = false;
    if (stage_ && stage_->level.digest != stage->level.digest)
        fetched_[static_cast<std::size_t>(AssetKind::level)] = false;
    stage_ = std::move(stage);
    round_ = {.number = rounds_begun_++,
              .awaited = round_.played,
              .events = EventSender{std::move(opening_cues)}};
    messages_.clear();
    snapshot_interval_ = snapshot_interval;
    send_reliably(message::Welcome{round_.number, seat_, reconnect_key,
                                   static_cast<std::uint8_t>(snapshot_interval),
                                   stage_->pack.digest, stage_->level.digest,
                                   host_.options.recover || host_.options.hand_over});
}

void ClientSession::read_packets() {
    const std::uint64_t over_limit = traffic().packets_over_limit;
    packets_->drain([&](const PacketQueue::Arrival& arrival, ByteView datagram) {
        // A client repeats its close.
        if (connection_.close_reason()) return;
        if (!connection_.handle_packet(arrival.time, arrival.from, datagram))
            host_.journal.count(&ServerCounters::junk_packets);
    });
    host_.journal.count(&ServerCounters::packets_over_limit,
                        traffic().packets_over_limit - over_limit);
    if (const auto reason = connection_.close_reason(); reason && !fault_)
        fault_ = as_told_by_client(*reason);
}

void ClientSession::tick(Time now) {
    const Time elapsed = now - std::exchange(last_tick_, now);
    now_ = now;
    read_packets();
    connection_.update(now, host_.options.listener.silence_timeout);
    if (!fault_) fault_ = connection_.close_reason();
    if (fault_) return;
    read_messages();
    earn_credit(elapsed);
    if (!round_.ready) keep_loading();
    if (seat_ == no_seat && round_.ready) deadline_ = now + patience;
    if (now > deadline_) fault_ = CloseReason::too_slow;
}

std::ptrdiff_t ClientSession::bytes_per_second() const {
    const auto path = static_cast<std::ptrdiff_t>(connection_.send_rate());
    return round_.ready ? std::min<std::ptrdiff_t>(host_.options.client_bytes_per_second, path)
                        : path;
}

std::ptrdiff_t ClientSession::bytes_per_frame() const {
    return bytes_per_second() * snapshot_interval_ / stage_->content.match.tick_rate;
}

std::ptrdiff_t ClientSession::credit() const {
    return bytes_earned_ - static_cast<std::ptrdiff_t>(connection_.traffic().bytes_sent);
}

void ClientSession::earn_credit(Time elapsed) {
    // Little is saved up, so that no second has much more than its share.
    const std::ptrdiff_t most = (round_.ready ? 2 : 1) * bytes_per_frame();
    bytes_earned_ += std::min<std::ptrdiff_t>(
        bytes_per_second() * elapsed / std::chrono::seconds{1}, most - credit());
}

SendAllowance ClientSession::allowance() const {
    return {bytes_per_second(), bytes_per_frame(), credit(),
            static_cast<std::ptrdiff_t>(connection_.reliable_due_bytes())};
}

std::optional<Input> ClientSession::take_input() {
    const std::optional<Input> input = round_.inputs.take();
    if (!input) return std::nullopt;
    ++ticks_played_;
    round_.played = ready_earns_time_ = true;
    deadline_ = now_ + patience;
    return input;
}

void ClientSession::drop_stale_inputs() {
    host_.journal.count(&ServerCounters::dropped_inputs,
                        round_.inputs.cut_beyond(InputQueue::stale_length));
}

void ClientSession::read_messages() {
    while (const std::optional<Bytes> bytes = connection_.receive()) {
        const std::optional<ClientMessage> message = decode_client_message(*bytes);
        if (message && std::visit([&](const auto& body) { return handle(body); }, *message))
            continue;
        host_.journal.count(&ServerCounters::bad_messages);
        fault_ = CloseReason::protocol_error;
        return;
    }
}

bool ClientSession::handle(const message::Fetch& fetch) {
    // Each asset is sent once, so that a session cannot draw unbounded traffic.
    bool& fetched = fetched_.at(static_cast<std::size_t>(fetch.asset));
    if (std::exchange(fetched, true) || !upload_.empty()) return false;
    upload_kind_ = fetch.asset;
    upload_owner_ = stage_;
    upload_ = (fetch.asset == AssetKind::pack ? stage_->pack : stage_->level).bytes;
    return true;
}

bool ClientSession::handle(const message::Ready& ready) {
    if (ready.round != round_.number || std::exchange(round_.ready, true)) return true;
    // Otherwise a player could hold a seat for ever by loading each round and playing none.
    if (std::exchange(ready_earns_time_, false)) deadline_ = now_ + patience;
    return true;
}

bool ClientSession::handle(const message::Inputs& inputs) {
    if (inputs.round != round_.number || !round_.ready) return true;
    round_.snapshots.acknowledge(inputs.acks);
    if (seat_ != no_seat)
        host_.journal.count(&ServerCounters::dropped_inputs, round_.inputs.add(inputs.inputs));
    return true;
}

bool ClientSession::handle(const message::GameMessage& sent) {
    // One from an earlier round may be of another pack, and so cannot be judged.
    if (sent.round != round_.number || !round_.ready || seat_ == no_seat) {
        host_.journal.count(&ServerCounters::dropped_messages);
        return true;
    }
    const Catalogue<MessageDef>& defs = stage_->content.message;
    const DefId<MessageDef> id{sent.def};
    if (!defs.contains(id) || defs[id].from != Sender::client ||
        !decode_payload(defs[id], sent.payload))
        return false;
    if (!messages_.add({id, seat_, sent.payload}, defs[id], now_))
        host_.journal.count(&ServerCounters::dropped_messages);
    return true;
}

bool ClientSession::handle(const message::Say& say) {
    if (!stage_->content.match.chat || !chat_used_.allows(now_, chat_limit)) {
        host_.journal.count(&ServerCounters::dropped_messages);
        return true;
    }
    chat_used_.charge(now_, chat_limit);
    const std::string stand_in =
        seat_ == no_seat ? "Spectator" : fmt::format("Player {}", seat_ + 1);
    said_.push_back({seat_, name().empty() ? stand_in : name(), say.text});
    return true;
}

void ClientSession::keep_loading() {
    // A second's worth is enough, and more would run the deadline down while it waited.
    const std::size_t queued_ahead =
        std::clamp(connection_.send_rate(), download_piece_bytes, 32 * download_piece_bytes);
    while (!fault_ && !upload_.empty() && connection_.reliable_backlog() < queued_ahead) {
        const ByteView piece = upload_.first(std::min(upload_.size(), download_piece_bytes));
        upload_ = upload_.subspan(piece.size());
        send_reliably(message::Download{upload_kind_, to_bytes(piece), upload_.empty()});
        deadline_ = std::min(deadline_ + time_per_piece, now_ + patience);
    }
    // With nothing due, one packet still goes, so that a loss of the last ones shows.
    const std::size_t due = connection_.reliable_due_bytes() / max_datagram_bytes + 1;
    for (std::size_t left = std::min(due, download_packets_); left > 0 && credit() > 0; --left)
        connection_.flush(now_, {}, 0);
}

void ClientSession::send_game_update(const GameEntries& entries, RecordKey viewer) {
    round_.game.note_changes(entries, viewer);
    Bytes changes =
        round_.game.take_update(entries, std::max<std::ptrdiff_t>(bytes_per_frame() / 2, 1),
                                {bytes_queued_, bytes_queued_ - connection_.reliable_backlog()});
    if (!changes.empty()) send_reliably(message::GameUpdate{std::move(changes)});
}

void ClientSession::send_events(EventFrame& frame, const OwnState& own) {
    if (!round_.ready) return;
    const EventBudget budget = event_budget(allowance(), round_.snapshots.demand());
    send_reliably(message::ReliableEvents{
        frame.tick, round_.inputs.applied(),
        round_.events.write(frame, Viewpoint::of(own, frame.view), seat_, budget),
        std::exchange(round_.wounds, {})});
}

void ClientSession::send_frame(EventFrame& frame, ViewChanges& rows, const GameEntries& game,
                               const OwnState& own, RecordKey viewer) {
    if (!round_.ready) return;
    send_events(frame, own);
    send_game_update(game, viewer);
    if (credit() <= 0) return;

    InputQueue& inputs = round_.inputs;
    const std::vector<message::Snapshot> snapshots = round_.snapshots.write_frame(
        {.tick = frame.tick,
         .round = round_.number,
         .applied = inputs.applied(),
         .received = inputs.received(),
         .slack = inputs.take_slack()},
        rows, own, frame_budget(allowance(), host_.options.client_bytes_per_second));
    for (const message::Snapshot& snapshot : snapshots)
        connection_.flush(now_, encode(snapshot), 0);
    // The events were budgeted for, so a small debt must not hold them back for a whole frame.
    while (credit() > -bytes_per_frame() / 2 && connection_.reliable_due_bytes() > 0 &&
           !connection_.close_reason())
        connection_.flush(now_, {}, 0);
}

void ClientSession::send(const GameMessage& sent) {
    if (round_.ready && (sent.seat == no_seat || sent.seat == seat_))
        send_reliably(message::GameMessage{round_.number, sent.def.raw, sent.payload});
}

void ClientSession::send(const message::Status& status) {
    if (round_.ready) send_reliably(status);
}

void ClientSession::send_reliably(const ServerMessage& message) {
    const Bytes bytes = encode(message);
    if (connection_.send_reliable(bytes)) {
        bytes_queued_ += bytes.size();
    } else {
        fault_ = CloseReason::too_slow;
    }
}

}  // namespace sortie
