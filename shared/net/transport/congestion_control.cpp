#include "shared/net/transport/congestion_control.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sortie {
namespace {

using namespace std::chrono_literals;

constexpr Time shortest_trial = 50ms;
constexpr Time longest_queue = 80ms;
/// A sender that uses all of its rate eases off at this, before a short queue overflows.
constexpr Time first_sign_of_queue = 25ms;
constexpr double first_growth = 0.05;
constexpr double least_usual_loss = 0.02;
constexpr double most_usual_loss = 0.5;
/// A peer that is silent for this long has stalled or been cut off, and no rate would have helped.
constexpr Time outage = 1s;

}  // namespace

double CongestionControl::UsualLoss::share() const {
    return std::clamp(lost / std::max(packets, 1.0), least_usual_loss, most_usual_loss);
}

double CongestionControl::UsualLoss::excess(double trial_packets, double trial_lost) const {
    const double expected = trial_packets * share();
    // The usual share is itself only an estimate, and a poor one while it rests on few packets.
    const double variance = (expected + 0.25) * (1 + trial_packets / std::max(packets, 1.0));
    return (trial_lost - expected) / std::sqrt(variance);
}

void CongestionControl::UsualLoss::add(double trial_packets, double trial_lost) {
    constexpr double kept = 0.8;
    packets = kept * packets + trial_packets;
    lost = kept * lost + trial_lost;
}

void CongestionControl::note_sent(Time now, std::uint64_t counter, std::size_t bytes) {
    trial_.bytes_sent += bytes;
    if (trial_.first == 0) trial_.first = counter;
    const std::uint64_t enough = starting_ ? 16 : 32;
    const Time long_enough = std::max(shortest_trial, samples_ > 0 ? base_round_trip_ : Time{});
    if (trial_.last == 0 && counter - trial_.first >= enough && now - trial_.began >= long_enough)
        trial_.last = counter;
}

void CongestionControl::note_lost(std::uint64_t counter) {
    if (trial_.first != 0 && counter >= trial_.first &&
        (trial_.last == 0 || counter <= trial_.last))
        ++trial_.lost;
}

void CongestionControl::note_round_trip(Time sample) {
    round_trips_.at(samples_++ % round_trips_.size()) = sample;
    base_round_trip_ = std::min(base_round_trip_, sample);
}

void CongestionControl::judge(Time now, std::uint64_t unsettled, Time deviation) {
    if (now - std::exchange(last_heard_, now) > outage) trial_ = {.began = now};
    if (trial_.last == 0 || unsettled <= trial_.last) return;
    const Trial trial = std::exchange(trial_, {.began = now});
    const double seconds = std::chrono::duration<double>{now - trial.began}.count();
    const double sent_rate = static_cast<double>(trial.bytes_sent) / seconds;
    const auto packets = static_cast<double>(trial.last - trial.first + 1);
    // A queue that builds up makes the round trip vary too, so the lower of two readings counts.
    const Time jitter = std::min(deviation, std::exchange(last_deviation_, deviation));
    Time queue{};
    if (samples_ >= round_trips_.size()) queue = std::ranges::min(round_trips_) - base_round_trip_;

    // Trouble that backing off did not lessen is the path's own, as after a change of route.
    const bool blameless = std::exchange(blameless_, false);
    if (blameless && last_queue_ > Time{} && queue >= last_queue_ * 19 / 20)
        base_round_trip_ += std::exchange(queue, Time{});
    const bool queues = queue > first_sign_of_queue + 2 * jitter;
    last_queue_ = queues ? queue : Time{};
    if (blameless && usual_loss_.excess(packets, trial.lost) > 3) usual_loss_ = {};
    const double excess = usual_loss_.packets > 0 ? usual_loss_.excess(packets, trial.lost) : 0;
    if (blameless || (!queues && excess < 1.5)) usual_loss_.add(packets, trial.lost);

    const double borne =
        std::min(static_cast<double>(trial.bytes_delivered) / seconds / (1 - usual_loss_.share()),
                 sent_rate);
    const bool fully_used = sent_rate >= 0.75 * rate_;
    if (excess > 3 || queue > longest_queue + 2 * jitter) {
        back_off(0.85 * borne, sent_rate);
    } else if (fully_used && queues) {
        back_off(0.95 * borne, sent_rate);
    } else if (fully_used && excess < 1.5) {
        growth_ = std::clamp(growth_ * 1.5, first_growth, 1.0);
        rate_ = std::min(rate_ * (starting_ ? 3 : 1 + growth_), most_rate);
    }
}

void CongestionControl::back_off(double safe, double sent_rate) {
    // A peer that only stalled delivered next to nothing, which says little of the path.
    const double gentlest = sent_rate / 3;
    blameless_ = safe >= gentlest;
    rate_ = std::max(std::min(rate_, std::max(safe, gentlest)), least_rate);
    growth_ = 0;
    starting_ = false;
}

}  // namespace sortie
