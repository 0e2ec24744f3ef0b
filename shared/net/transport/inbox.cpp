#include "shared/net/transport/inbox.hpp"

#include <utility>

#include "shared/net/transport/connection.hpp"

namespace sortie {

bool Inbox::add(const Packet& packet) {
    for (const Fragment& fragment : packet.fragments) {
        // The sender keeps inside the window, so a fragment outside it was delivered long ago.
        const auto ahead = static_cast<std::uint16_t>(fragment.number - expected_);
        if (ahead >= fragment_window) continue;
        // Nearly every message comes whole and in its turn.
        if (ahead == 0 && fragment.ends_message && early_.empty() && unfinished_.empty()) {
            deliver(to_bytes(fragment.data));
            ++expected_;
            continue;
        }
        early_.emplace(expected_ + ahead, Early{to_bytes(fragment.data), fragment.ends_message});
    }
    if (!assemble()) return false;
    if (!packet.unreliable.empty()) deliver(to_bytes(packet.unreliable));
    return true;
}

std::optional<Bytes> Inbox::take() {
    if (unread_.empty()) return {};
    Bytes message = std::move(unread_.front());
    unread_.pop_front();
    unread_bytes_ -= message.size();
    return message;
}

bool Inbox::assemble() {
    for (; early_.contains(expected_); ++expected_) {
        const Early next = std::move(early_.extract(expected_).mapped());
        if (unfinished_.size() + next.data.size() > max_reliable_bytes) return false;
        unfinished_.insert(unfinished_.end(), next.data.begin(), next.data.end());
        if (next.ends_message) deliver(std::exchange(unfinished_, {}));
    }
    return true;
}

void Inbox::deliver(Bytes message) {
    unread_bytes_ += message.size();
    unread_.push_back(std::move(message));
}

}  // namespace sortie
