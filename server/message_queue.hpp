#pragma once

#include <deque>
#include <map>

#include "shared/net/transport/rate_limiter.hpp"
#include "shared/rules/mode/game_message.hpp"
#include "sim/command.hpp"

namespace sortie {

/// One player's game messages, between their arrival and their tick.
class MessageQueue {
public:
    /// So many of one message may come at once, as they do after a lost packet.
    static constexpr int burst = 4;
    static constexpr RateLimit in_all{.burst = 16, .interval = std::chrono::milliseconds{25}};
    static constexpr std::size_t capacity = 16;
    static constexpr std::size_t most_per_tick = 4;

    /// Returns false if it drops the message for being over a limit.
    bool add(GameMessage sent, const MessageDef& def, Time now) {
        const std::chrono::duration<double> interval{1 / static_cast<double>(def.per_second.value)};
        const RateLimit limit{burst, std::chrono::round<Time>(interval)};
        Allowance& own = by_message_[sent.def.raw];
        if (queue_.size() == capacity || !own.allows(now, limit) || !all_.allows(now, in_all))
            return false;
        own.charge(now, limit);
        all_.charge(now, in_all);
        queue_.push_back(std::move(sent));
        return true;
    }

    /// Moves one tick's messages into its commands.
    void take(std::vector<Command>& commands) {
        for (std::size_t taken = 0; taken < most_per_tick && !queue_.empty(); ++taken) {
            GameMessage& next = queue_.front();
            commands.push_back({.kind = CommandKind::message,
                                .seat = next.seat,
                                .choice = MaybeId<MessageDef>::of(next.def).raw,
                                .payload = std::move(next.payload)});
            queue_.pop_front();
        }
    }

    /// Drops what waits. What the player has used of the limits stays used.
    void clear() { queue_.clear(); }

private:
    std::deque<GameMessage> queue_;
    std::map<std::uint16_t, Allowance> by_message_;
    Allowance all_;
};

}  // namespace sortie
