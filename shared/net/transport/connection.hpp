#pragma once

#include <memory>
#include <optional>

#include "shared/net/transport/datagram.hpp"
#include "shared/net/transport/join.hpp"

namespace sortie {

/// A packet adds this much to its unreliable message.
inline constexpr std::size_t packet_overhead_bytes = 34;
inline constexpr std::size_t max_unreliable_bytes = max_datagram_bytes - packet_overhead_bytes;

/// Every packet that closes a session has this size.
inline constexpr std::size_t close_packet_bytes = packet_overhead_bytes + 1;

inline constexpr std::size_t max_reliable_bytes = std::size_t{512} * 1024;
inline constexpr std::size_t max_reliable_backlog_bytes = std::size_t{4} * 1024 * 1024;

/// This is a quarter of what one acknowledgement covers, so that losing a few of those costs
/// nothing.
inline constexpr std::size_t max_packets_per_flush = 8;

/// These omit the time that the peer held its acknowledgement, and are zero until a sample comes.
struct RoundTrip {
    Time latest{};
    Time smoothed{};
    Time deviation{};
    std::uint64_t samples = 0;
};

/// Bytes are UDP payload, from the end of the handshake on.
struct Traffic {
    std::uint64_t bytes_sent = 0;
    std::uint64_t bytes_received = 0;
    std::uint64_t packets_sent = 0;
    std::uint64_t packets_received = 0;
    std::uint64_t packets_lost = 0;        ///< The peer's acknowledgements passed over these.
    std::uint64_t packets_over_limit = 0;  ///< These came too fast, and were dropped.
    std::uint64_t fragments_resent = 0;
};

struct RateLimit;
struct SessionKeys;

/// One end of an encrypted session, with an unreliable channel and a reliable, ordered one.
///
/// Connections share no state, so different threads may use different ones between calls to
/// their listener, provided that the SendDatagram allows it.
class Connection {
public:
    Connection(Time now, SessionId id, const SessionKeys& keys, const Address& peer,
               SendDatagram send);
    ~Connection();

    /// Queues a message to arrive once and in order. Returns false instead if it is over
    /// max_reliable_bytes or the queue is full.
    bool send_reliable(ByteView message);

    /// Counts the bytes of reliable messages that are queued or not yet acknowledged.
    std::size_t reliable_backlog() const;

    /// Returns what reliable data would add to the packets of a flush now, were there no limit on
    /// them.
    std::size_t reliable_due_bytes() const;

    /// Sends a packet with the acknowledgements, `unreliable` unless it is empty, and the reliable
    /// data that fits. Further packets follow while reliable data is due and fewer than
    /// `byte_budget` bytes have gone, so the last may overshoot. Gives the bytes sent.
    /// `unreliable` must not be over max_unreliable_bytes.
    std::size_t flush(Time now, ByteView unreliable, std::size_t byte_budget);

    /// Returns the next message of either channel, aligned for any type. Within one packet the
    /// reliable ones come first. While too many wait unread, packets are dropped as if they were
    /// lost.
    std::optional<Bytes> receive();

    /// Gives the bytes a second that the path is judged to bear. The caller keeps to it.
    std::size_t send_rate() const;
    const RoundTrip& rtt() const;
    const Traffic& traffic() const;
    Time last_heard() const;
    const Address& peer() const;

    // The rest is for the Listener or Connector that owns the connection.

    /// The peer's packets beyond this rate are dropped as if they were lost.
    void limit_packets(const RateLimit& limit);
    /// Returns false if the datagram is not a fresh, authentic packet of this session.
    bool handle_packet(Time now, const Address& from, ByteView datagram);

    /// Keeps an idle session alive, and ends one whose peer has gone quiet.
    void update(Time now, Time silence_timeout);

    /// Tells the peer, and sends nothing after that.
    void close(CloseReason reason);
    std::optional<CloseReason> close_reason() const;

    void prefetch(int wave) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sortie
