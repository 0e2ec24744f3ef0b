#pragma once

#include <array>
#include <cstdint>

#include "shared/net/transport/datagram.hpp"

namespace sortie {

/// Judges how many bytes a second a path bears. It tries a rate on a run of packets, and backs off
/// if they queued, or if more were lost than the path loses at any rate.
class CongestionControl {
public:
    static constexpr double first_rate = 48'000;
    static constexpr double least_rate = 8'000;
    static constexpr double most_rate = 16'000'000;

    explicit CongestionControl(Time now) : trial_{.began = now}, last_heard_(now) {}

    double rate() const { return rate_; }

    void note_sent(Time now, std::uint64_t counter, std::size_t bytes);
    void note_delivered(std::size_t bytes) { trial_.bytes_delivered += bytes; }
    void note_lost(std::uint64_t counter);
    void note_round_trip(Time sample);
    /// Call it for each packet that arrives. Every one that was sent before `unsettled` has been
    /// delivered or lost.
    void judge(Time now, std::uint64_t unsettled, Time deviation);

private:
    /// Its packets are those from `first` to `last`. Its bytes are all until it is judged.
    struct Trial {
        Time began{};
        std::uint64_t first = 0;
        std::uint64_t last = 0;
        int lost = 0;
        std::size_t bytes_sent = 0;
        std::size_t bytes_delivered = 0;
    };

    /// The losses of recent trials whose rates did no harm.
    struct UsualLoss {
        double packets = 0;
        double lost = 0;

        double share() const;
        /// Gives about how many standard deviations more than usual these losses are.
        double excess(double trial_packets, double trial_lost) const;
        void add(double trial_packets, double trial_lost);
    };

    void back_off(double safe, double sent_rate);

    double rate_ = first_rate;
    double growth_ = 0;
    bool starting_ = true;
    Trial trial_;
    Time last_heard_;

    std::array<Time, 3> round_trips_{};  // These are the newest.
    std::size_t samples_ = 0;
    Time base_round_trip_ = Time::max();
    Time last_queue_{};
    Time last_deviation_ = Time::max();
    UsualLoss usual_loss_;
    // The trial's rate is below what the path has delivered, so it cannot be the cause of trouble.
    bool blameless_ = false;
};

}  // namespace sortie
