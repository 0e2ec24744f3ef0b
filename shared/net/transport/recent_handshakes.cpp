#include "shared/net/transport/recent_handshakes.hpp"

namespace sortie {

RecentHandshakes::Entry& RecentHandshakes::add(Entry entry) {
    if (entries_.size() == capacity) forget_oldest();
    Entry& added = entries_.emplace_back(std::move(entry));
    by_hello_[{added.client, added.ephemeral}] = &added;
    by_session_[added.reply.session] = &added;
    return added;
}

RecentHandshakes::Entry* RecentHandshakes::find(const Address& client, const PublicKey& ephemeral) {
    const auto found = by_hello_.find({client, ephemeral});
    return found == by_hello_.end() ? nullptr : found->second;
}

RecentHandshakes::Entry* RecentHandshakes::find(SessionId session) {
    const auto found = by_session_.find(session);
    return found == by_session_.end() ? nullptr : found->second;
}

void RecentHandshakes::expire(Time now) {
    while (!entries_.empty() && now - entries_.front().started >= life) forget_oldest();
}

void RecentHandshakes::forget_oldest() {
    const Entry& oldest = entries_.front();
    by_hello_.erase({oldest.client, oldest.ephemeral});
    by_session_.erase(oldest.reply.session);
    entries_.pop_front();
}

}  // namespace sortie
