#include "shared/net/transport/sent_packets.hpp"

namespace sortie {

using namespace std::chrono_literals;

void SentPackets::add(Time now, std::vector<FragmentIndex> fragments, ReliableSender& reliable,
                      std::size_t bytes) {
    congestion_.note_sent(now, next_counter(), bytes);
    in_flight_.push_back({now, std::move(fragments), bytes});
    if (in_flight_.size() > max_in_flight) retire_oldest(reliable);
}

void SentPackets::settle(Time now, const Acks& acks, ReliableSender& reliable) {
    const std::uint64_t last_sent = next_counter() - 1;
    const auto age = static_cast<std::uint16_t>(last_sent - acks.latest);
    if (age >= last_sent) return;
    const std::uint64_t latest = last_sent - age;

    const Sent* newest = acknowledge(now, latest, reliable);
    if (newest && acks.held_ms != Acks::held_too_long) {
        add_sample(std::max<Time>(0us, now - newest->at - acks.held_ms * 1ms));
    }
    for (unsigned i = 0; i < Acks::earlier_count && oldest_ + i < latest; ++i) {
        if ((acks.earlier >> i & 1U) != 0) acknowledge(now, latest - 1 - i, reliable);
    }

    const Time overdue = newest_arrival_sent_at_ - reordering_allowance();
    while (!in_flight_.empty() &&
           (in_flight_.front().acknowledged || in_flight_.front().at < overdue)) {
        retire_oldest(reliable);
    }
    congestion_.judge(now, oldest_, rtt_.deviation);
}

const SentPackets::Sent* SentPackets::acknowledge(Time now, std::uint64_t counter,
                                                  ReliableSender& reliable) {
    if (counter < oldest_) return nullptr;
    Sent& sent = in_flight_[counter - oldest_];
    if (sent.acknowledged) return nullptr;
    sent.acknowledged = true;
    congestion_.note_delivered(sent.bytes);
    for (const FragmentIndex index : sent.fragments) reliable.acknowledge(index);
    newest_arrival_sent_at_ = std::max(newest_arrival_sent_at_, sent.at);
    last_acknowledged_ = now;
    return &sent;
}

void SentPackets::retire_oldest(ReliableSender& reliable) {
    if (const Sent& sent = in_flight_.front(); !sent.acknowledged) {
        for (const FragmentIndex index : sent.fragments) reliable.lose(index);
        ++lost_;
        congestion_.note_lost(oldest_);
    }
    in_flight_.pop_front();
    ++oldest_;
}

// The gains are TCP's.
void SentPackets::add_sample(Time sample) {
    if (rtt_.samples++ == 0) {
        rtt_.smoothed = sample;
        rtt_.deviation = sample / 8;
    }
    rtt_.latest = sample;
    congestion_.note_round_trip(sample);
    rtt_.deviation += (std::chrono::abs(sample - rtt_.smoothed) - rtt_.deviation) / 4;
    rtt_.smoothed += (sample - rtt_.smoothed) / 8;
}

/// How much later a packet may have been sent and still overtake another.
Time SentPackets::reordering_allowance() const {
    return std::clamp<Time>(4 * rtt_.deviation, 5ms, 200ms);
}

}  // namespace sortie
