#pragma once

#include <deque>
#include <map>

#include "shared/net/transport/cookies.hpp"

namespace sortie {

/// A server's key exchanges with proven addresses. A repeated hello or join gets the answer kept
/// here, so it neither costs a second exchange nor counts as a second guess.
class RecentHandshakes {
public:
    /// With more than this many, the oldest is forgotten.
    static constexpr std::size_t capacity = 4096;

    /// An entry outlives its cookie, so that a recorded hello can never start another handshake.
    static constexpr Time life = Cookies::longest_life + std::chrono::seconds{5};

    struct Entry {
        Time started{};
        Address client;
        PublicKey ephemeral{};
        Reply reply;
        Bytes verdict;  ///< This whole datagram is empty until a join has come.
        int postponements = 0;
    };

    Entry& add(Entry entry);
    Entry* find(const Address& client, const PublicKey& ephemeral);
    Entry* find(SessionId session);
    void expire(Time now);
    std::size_t size() const { return entries_.size(); }

private:
    void forget_oldest();

    std::deque<Entry> entries_;
    std::map<std::pair<Address, PublicKey>, Entry*> by_hello_;
    std::map<SessionId, Entry*> by_session_;
};

}  // namespace sortie
