#pragma once

#include <deque>
#include <map>

#include "shared/net/transport/reliable_sender.hpp"

namespace sortie {

/// Puts fragments back together in order, and holds messages of both channels until they are read.
class Inbox {
public:
    static constexpr std::size_t max_unread_messages = 4096;
    static constexpr std::size_t max_unread_bytes = std::size_t{2} * 1024 * 1024;

    /// A full inbox is given no more packets, so it is over its limits by one window at most.
    bool full() const {
        return unread_.size() >= max_unread_messages || unread_bytes_ >= max_unread_bytes;
    }

    /// Returns false if the peer is sending a message of more than max_reliable_bytes.
    bool add(const Packet& packet);

    std::optional<Bytes> take();

private:
    struct Early {
        Bytes data;
        bool ends_message = false;
    };

    bool assemble();
    void deliver(Bytes message);

    FragmentIndex expected_ = 0;
    std::map<FragmentIndex, Early> early_;
    Bytes unfinished_;
    std::deque<Bytes> unread_;
    std::size_t unread_bytes_ = 0;
};

}  // namespace sortie
