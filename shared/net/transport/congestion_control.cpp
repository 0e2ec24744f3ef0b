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
constexpr double most_usual_loss = 0.5;
/// A peer that is silent for this long has stalled or been cut off, and no rate would have helped.
constexpr Time outage = 1s;

}  // namespace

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

void CongestionControl::judge(Time now, std::uint64_t unsettled, Time jitter) {
    if (now - std::exchange(last_heard_, now) > outage) trial_ = {.began = now};
    if (trial_.last == 0 || unsettled <= trial_.last) return;
    const Trial trial = std::exchange(trial_, {.began = now});
    const double seconds = std::chrono::duration<double>{now - trial.began}.count();
    const double sent_rate = static_cast<double>(trial.bytes_sent) / seconds;
    const auto packets = static_cast<double>(trial.last - trial.first + 1);
    const double loss = trial.lost / packets;
    Time queue{};
    if (samples_ >= round_trips_.size()) queue = std::ranges::min(round_trips_) - base_round_trip_;

    if (blameless_ || loss < usual_loss_)
        usual_loss_ = std::clamp(std::lerp(usual_loss_, loss, blameless_ ? 0.5 : 0.1),
                                 least_usual_loss, most_usual_loss);
    // A delay that backing off did not shorten is the path's own, as after a change of route.
    if (blameless_ && queue > first_sign_of_queue && queue >= last_queue_ * 19 / 20)
        base_round_trip_ += std::exchange(queue, Time{});
    last_queue_ = queue;
    blameless_ = false;

    // This is about how many standard deviations more were lost than usual.
    const double expected = packets * usual_loss_;
    const double excess = (trial.lost - expected) / (std::sqrt(expected) + 0.25);
    const double borne = std::min(
        static_cast<double>(trial.bytes_delivered) / seconds / (1 - usual_loss_), sent_rate);
    const bool fully_used = sent_rate >= 0.75 * rate_;
    if (excess > 3 || queue > longest_queue + 2 * jitter) {
        back_off(0.85 * borne, sent_rate);
    } else if (fully_used && queue > first_sign_of_queue + jitter) {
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
