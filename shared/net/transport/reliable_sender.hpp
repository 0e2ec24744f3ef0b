#pragma once

#include <deque>
#include <set>

#include "shared/core/prefetch.hpp"
#include "shared/net/transport/packet.hpp"

namespace sortie {

/// How far past the oldest unacknowledged fragment the sender may go.
inline constexpr std::size_t fragment_window = 1024;

/// This numbers a fragment among all those of its session.
using FragmentIndex = std::uint64_t;

/// Cuts reliable messages into fragments, and keeps each until it is acknowledged.
class ReliableSender {
public:
    static constexpr std::size_t max_queued_fragments = 16384;

    bool push(ByteView message);

    /// Moves due fragments into the packet, oldest first, while they fit in `room` bytes.
    std::vector<FragmentIndex> fill(Packet& packet, std::size_t room);

    /// Each fragment that fill() gave must be reported to exactly one of these.
    void acknowledge(FragmentIndex index);
    void lose(FragmentIndex index) { lost_.insert(index); }

    bool has_due() const { return !lost_.empty() || next_unsent_ < window_end(); }
    std::size_t due_bytes() const;
    std::size_t backlog() const { return backlog_; }
    std::uint64_t resent() const { return resent_; }

    void prefetch(int wave) const { prefetch_owned(wave, queue_); }

private:
    struct Queued {
        Bytes data;
        bool ends_message = false;
        bool acknowledged = false;
    };

    Fragment fragment(FragmentIndex index) const;
    FragmentIndex window_end() const { return oldest_ + std::min(queue_.size(), fragment_window); }

    std::deque<Queued> queue_;
    FragmentIndex oldest_ = 0;
    FragmentIndex next_unsent_ = 0;
    std::set<FragmentIndex> lost_;
    std::size_t backlog_ = 0;
    std::uint64_t resent_ = 0;
};

}  // namespace sortie
