#include "shared/net/transport/reliable_sender.hpp"

#include "shared/net/transport/connection.hpp"
#include "shared/net/transport/received_packets.hpp"

namespace sortie {
namespace {

constexpr std::size_t max_fragments_per_packet = 32;

static_assert(ReceivedPackets::window * max_fragments_per_packet + 2 * fragment_window < 1U << 16U,
              "or a late packet could hold a fragment so old that its number looks new");

}  // namespace

bool ReliableSender::push(ByteView message) {
    const bool fits = message.size() <= max_reliable_bytes &&
                      backlog_ + message.size() <= max_reliable_backlog_bytes &&
                      queue_.size() + message.size() / max_fragment_bytes < max_queued_fragments;
    if (!fits) return false;

    backlog_ += message.size();
    while (message.size() > max_fragment_bytes) {
        queue_.push_back({to_bytes(message.first(max_fragment_bytes))});
        message = message.subspan(max_fragment_bytes);
    }
    queue_.push_back({.data = to_bytes(message), .ends_message = true});
    return true;
}

std::vector<FragmentIndex> ReliableSender::fill(Packet& packet, std::size_t room) {
    std::vector<FragmentIndex> taken;
    while (has_due() && taken.size() < max_fragments_per_packet) {
        const FragmentIndex index = lost_.empty() ? next_unsent_ : *lost_.begin();
        const Fragment next = fragment(index);
        if (next.wire_bytes() > room) break;
        room -= next.wire_bytes();
        packet.fragments.push_back(next);
        taken.push_back(index);
        if (lost_.erase(index) == 1) {
            ++resent_;
        } else {
            ++next_unsent_;
        }
    }
    return taken;
}

void ReliableSender::acknowledge(FragmentIndex index) {
    queue_[index - oldest_].acknowledged = true;
    for (; !queue_.empty() && queue_.front().acknowledged; ++oldest_) {
        backlog_ -= queue_.front().data.size();
        queue_.pop_front();
    }
}

std::size_t ReliableSender::due_bytes() const {
    std::size_t bytes = 0;
    for (const FragmentIndex index : lost_) bytes += fragment(index).wire_bytes();
    for (FragmentIndex index = next_unsent_; index < window_end(); ++index) {
        bytes += fragment(index).wire_bytes();
    }
    return bytes;
}

Fragment ReliableSender::fragment(FragmentIndex index) const {
    const Queued& queued = queue_[index - oldest_];
    return {static_cast<std::uint16_t>(index), queued.ends_message, queued.data};
}

}  // namespace sortie
