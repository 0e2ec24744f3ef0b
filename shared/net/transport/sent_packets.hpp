#pragma once

#include <deque>

#include "shared/core/prefetch.hpp"
#include "shared/net/transport/congestion_control.hpp"
#include "shared/net/transport/connection.hpp"
#include "shared/net/transport/reliable_sender.hpp"

namespace sortie {

/// Learns from acknowledgements what became of each packet, and tells the reliable channel.
///
/// There is no resend timer. Both ends never stop sending, so a loss shows as soon as a later
/// packet is acknowledged, and a stalled peer is not sent everything again and again.
class SentPackets {
public:
    /// With more than this many unsettled, the oldest counts as lost.
    static constexpr std::size_t max_in_flight = 2048;

    explicit SentPackets(Time now) : last_acknowledged_(now), congestion_(now) {}

    std::uint64_t next_counter() const { return oldest_ + in_flight_.size(); }
    void add(Time now, std::vector<FragmentIndex> fragments, ReliableSender& reliable,
             std::size_t bytes = 0);
    void settle(Time now, const Acks& acks, ReliableSender& reliable);

    const RoundTrip& rtt() const { return rtt_; }
    double rate() const { return congestion_.rate(); }
    Time last_acknowledged() const { return last_acknowledged_; }
    std::uint64_t lost() const { return lost_; }

    void prefetch(int wave) const { prefetch_owned(wave, in_flight_); }

private:
    struct Sent {
        Time at{};
        std::vector<FragmentIndex> fragments;
        std::size_t bytes = 0;
        bool acknowledged = false;
    };

    /// Returns null unless this is the first that is heard of the packet.
    const Sent* acknowledge(Time now, std::uint64_t counter, ReliableSender& reliable);
    void retire_oldest(ReliableSender& reliable);
    void add_sample(Time sample);
    Time reordering_allowance() const;

    std::deque<Sent> in_flight_;
    std::uint64_t oldest_ = 1;
    Time newest_arrival_sent_at_{};
    Time last_acknowledged_;
    RoundTrip rtt_;
    CongestionControl congestion_;
    std::uint64_t lost_ = 0;
};

}  // namespace sortie
