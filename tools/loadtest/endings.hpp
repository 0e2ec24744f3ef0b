#pragma once

#include <algorithm>
#include <bitset>
#include <deque>
#include <mutex>

#include "shared/net/transport/link_conditioner.hpp"
#include "tools/loadtest/figures.hpp"

namespace sortie {

/// Counts each match's ending once, however many bots tell of it. A client is not told which match
/// it is in, so reports of one tick and outcome are of one match unless they are from one seat.
class EndingCounter {
public:
    /// By this time, every bot of a match has heard of its ending or has dropped out.
    static constexpr Time remembered_for = std::chrono::seconds{10};
    static constexpr std::size_t most_remembered = 4096;

    void add(Tally& tally, const Timed<Outcome>& ending, std::uint8_t seat, Time now) {
        const std::scoped_lock lock{mutex_};
        while (!recent_.empty() &&
               (now - recent_.front().heard > remembered_for || recent_.size() >= most_remembered))
            recent_.pop_front();
        const auto known = std::ranges::find_if(recent_, [&](const Heard& heard) {
            return heard.ending.tick == ending.tick && heard.ending.event == ending.event &&
                   !heard.seats[seat];
        });
        if (known != recent_.end()) {
            known->seats.set(seat);
            return;
        }
        recent_.push_back({ending, now});
        recent_.back().seats.set(seat);
        tally.matches_won += ending.event == Outcome::won ? 1 : 0;
        tally.matches_lost += ending.event == Outcome::lost ? 1 : 0;
    }

private:
    struct Heard {
        Timed<Outcome> ending;
        Time heard{};
        std::bitset<256> seats;
    };

    std::mutex mutex_;
    std::deque<Heard> recent_;
};

}  // namespace sortie
