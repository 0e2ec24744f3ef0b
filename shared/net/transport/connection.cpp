#include "shared/net/transport/connection.hpp"

#include <limits>
#include <stdexcept>

#include "shared/core/prefetch.hpp"
#include "shared/net/transport/inbox.hpp"
#include "shared/net/transport/peer_path.hpp"
#include "shared/net/transport/rate_limiter.hpp"
#include "shared/net/transport/received_packets.hpp"
#include "shared/net/transport/sent_packets.hpp"

namespace sortie {
namespace {

static_assert(packet_overhead_bytes == empty_packet_bytes + frame_header_bytes);

constexpr Time keep_alive_interval = std::chrono::milliseconds{500};

/// Nothing acknowledges a close, so it is repeated.
constexpr int close_packets = 4;

/// For every so many packets of reliable data, the peer may acknowledge beyond its packet limit.
constexpr std::size_t packets_per_free_ack = max_packets_per_flush / 2;
constexpr std::size_t most_acks_earned = fragment_window;

}  // namespace

struct Connection::State {
    State(Time now, SessionId session, SessionKeys session_keys, const Address& peer,
          SendDatagram sender)
        : id(session),
          keys(std::move(session_keys)),
          send(std::move(sender)),
          path(peer),
          received(now),
          sent(now),
          last_heard(now),
          last_sent(now) {}

    SessionId id;
    SessionKeys keys;
    SendDatagram send;
    PeerPath path;
    ReceivedPackets received;
    SentPackets sent;
    ReliableSender reliable;
    Inbox inbox;
    Traffic traffic;
    Time last_heard;
    Time last_sent;
    std::size_t received_since_sending = 0;
    std::optional<CloseReason> closed;
    std::optional<RateLimit> packet_limit;
    Allowance allowance;
    std::size_t acks_earned = 0;

    /// Only authentic packets are charged, so a forger cannot spend the peer's allowance.
    bool has_room_for_packet(Time now, const Packet& packet) {
        if (!packet_limit) return !inbox.full();
        const bool only_acks = packet.fragments.empty() && packet.unreliable.empty() &&
                               !packet.challenge && !packet.echo;
        if (only_acks && acks_earned >= packets_per_free_ack) {
            acks_earned -= packets_per_free_ack;
            return true;
        }
        if (!allowance.allows(now, *packet_limit)) {
            ++traffic.packets_over_limit;
            return false;
        }
        allowance.charge(now, *packet_limit);
        return !inbox.full();
    }

    std::size_t transmit(Time now, const Address& to, Packet packet,
                         std::vector<FragmentIndex> fragments = {}) {
        // A nonce must never come round again.
        const std::uint64_t counter = sent.next_counter();
        if (counter > std::numeric_limits<std::uint32_t>::max()) closed = CloseReason::timed_out;
        if (closed) return 0;

        packet.acks = received.acks(now);
        const Envelope envelope{DatagramType::packet, id, static_cast<std::uint32_t>(counter)};
        const Bytes datagram = envelope.seal(keys.sending, packet.encode());
        if (!fragments.empty()) acks_earned = std::min(acks_earned + 1, most_acks_earned);
        sent.add(now, std::move(fragments), reliable, datagram.size());
        last_sent = now;
        received_since_sending = 0;
        traffic.bytes_sent += datagram.size();
        ++traffic.packets_sent;
        send(to, datagram);
        return datagram.size();
    }

    std::size_t transmit_data(Time now, ByteView unreliable) {
        const std::size_t used =
            unreliable.empty() ? empty_packet_bytes : packet_overhead_bytes + unreliable.size();
        Packet packet{.unreliable = unreliable};
        std::vector<FragmentIndex> fragments = reliable.fill(packet, max_datagram_bytes - used);
        traffic.fragments_resent = reliable.resent();
        return transmit(now, path.address(), std::move(packet), std::move(fragments));
    }

    void follow_peer(Time now, const Address& from, const Packet& packet, bool newest,
                     std::size_t size) {
        if (packet.echo) path.echoed(from, *packet.echo);
        if (packet.challenge) transmit(now, path.address(), {.echo = packet.challenge});
        // A straggler from an old address must not draw the session back there.
        if (!newest) return;
        if (const auto challenge = path.heard_from(now, from, size)) {
            transmit(now, from, {.challenge = challenge});
        }
    }

    void prefetch(int wave) const { prefetch_owned(wave, sent, reliable); }
};

Connection::Connection(Time now, SessionId id, const SessionKeys& keys, const Address& peer,
                       SendDatagram send)
    : state_(std::make_unique<State>(now, id, keys, peer, std::move(send))) {}

Connection::~Connection() = default;

bool Connection::send_reliable(ByteView message) {
    return state_->reliable.push(message);
}

std::size_t Connection::reliable_backlog() const {
    return state_->reliable.backlog();
}

std::size_t Connection::reliable_due_bytes() const {
    return state_->reliable.due_bytes();
}

std::size_t Connection::flush(Time now, ByteView unreliable, std::size_t byte_budget) {
    if (unreliable.size() > max_unreliable_bytes) {
        throw std::length_error{"an unreliable message must fit in one packet"};
    }
    std::size_t bytes = state_->transmit_data(now, unreliable);
    for (std::size_t packets = 1; packets < max_packets_per_flush; ++packets) {
        if (bytes >= byte_budget || !state_->reliable.has_due()) break;
        bytes += state_->transmit_data(now, {});
    }
    return bytes;
}

std::optional<Bytes> Connection::receive() {
    return state_->inbox.take();
}

std::size_t Connection::send_rate() const {
    return static_cast<std::size_t>(state_->sent.rate());
}

const RoundTrip& Connection::rtt() const {
    return state_->sent.rtt();
}

const Traffic& Connection::traffic() const {
    return state_->traffic;
}

Time Connection::last_heard() const {
    return state_->last_heard;
}

const Address& Connection::peer() const {
    return state_->path.address();
}

void Connection::limit_packets(const RateLimit& limit) {
    state_->packet_limit = limit;
}

bool Connection::handle_packet(Time now, const Address& from, ByteView datagram) {
    State& s = *state_;
    const std::optional<Envelope> envelope = Envelope::of(datagram);
    if (s.closed || !envelope || !s.received.is_fresh(envelope->counter)) return false;
    const std::optional<Bytes> body = Envelope::open(s.keys.receiving, datagram);
    if (!body) return false;

    const std::optional<Packet> packet = Packet::decode(*body);
    // Going unacknowledged, what the packet carried will be sent again.
    if (packet && !packet->close && !s.has_room_for_packet(now, *packet)) return true;
    if (!packet || !s.inbox.add(*packet)) {
        close(CloseReason::protocol_error);
        return true;
    }

    s.received.add(now, envelope->counter);
    s.sent.settle(now, packet->acks, s.reliable);
    s.last_heard = now;
    s.closed = packet->close;
    s.traffic.bytes_received += datagram.size();
    ++s.traffic.packets_received;
    s.traffic.packets_lost = s.sent.lost();

    s.follow_peer(now, from, *packet, envelope->counter == s.received.latest(), datagram.size());
    // A download must not slide out of the acknowledgements' reach between two flushes.
    if (++s.received_since_sending >= max_packets_per_flush) s.transmit(now, peer(), {});
    return true;
}

void Connection::update(Time now, Time silence_timeout) {
    if (now - state_->last_heard >= silence_timeout) {
        close(CloseReason::timed_out);
    } else if (state_->last_heard - state_->sent.last_acknowledged() >= silence_timeout) {
        close(CloseReason::not_acknowledging);
    } else if (now - state_->last_sent >= keep_alive_interval) {
        state_->transmit_data(now, {});
    }
}

void Connection::close(CloseReason reason) {
    if (state_->closed) return;
    for (int i = 0; i < close_packets; ++i) {
        state_->transmit(state_->last_sent, peer(), {.close = reason});
    }
    state_->closed = reason;
}

std::optional<CloseReason> Connection::close_reason() const {
    return state_->closed;
}

void Connection::prefetch(int wave) const {
    prefetch_owned(wave, state_);
}

}  // namespace sortie
