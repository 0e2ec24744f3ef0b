#pragma once

#include <deque>
#include <optional>

#include "shared/core/prefetch.hpp"
#include "shared/net/replication/messages.hpp"

namespace sortie {

/// One player's inputs, between their arrival and their tick. One is applied each tick, so sending
/// faster gains nothing.
class InputQueue {
public:
    static constexpr std::size_t capacity = 32;
    /// A match that is running slow keeps no more than this many waiting.
    static constexpr std::size_t stale_length = 8;

    /// Adds the inputs that are new. A queue that overflows would only delay its player, so it is
    /// cut to the newest few. Returns how many were dropped.
    std::size_t add(std::span<const Input> inputs) {
        for (const Input& input : inputs) {
            if (!is_after(input.sequence, received_)) continue;
            received_ = input.sequence;
            queue_.push_back(input);
        }
        return cut_beyond(capacity);
    }

    /// Cuts the queue to the newest few if it is longer than that, and returns how many went.
    std::size_t cut_beyond(std::size_t length) {
        if (queue_.size() <= length) return 0;
        constexpr std::ptrdiff_t kept = 4;
        const std::size_t dropped = queue_.size() - kept;
        queue_.erase(queue_.begin(), queue_.end() - kept);
        return dropped;
    }

    std::optional<Input> take() {
        slack_ = std::min(slack_, static_cast<int>(queue_.size()) - 1);
        if (queue_.empty()) return std::nullopt;
        const Input input = queue_.front();
        queue_.pop_front();
        applied_ = input.sequence;
        return input;
    }

    /// Returns the fewest inputs that a take has left since the last call, or -1 if one found none.
    std::int8_t take_slack() { return static_cast<std::int8_t>(std::exchange(slack_, capacity)); }

    std::uint32_t received() const { return received_; }
    std::uint32_t applied() const { return applied_; }

    void prefetch(int wave) const { prefetch_owned(wave, queue_); }

private:
    std::deque<Input> queue_;
    std::uint32_t received_ = 0;
    std::uint32_t applied_ = 0;
    int slack_ = capacity;
};

}  // namespace sortie
