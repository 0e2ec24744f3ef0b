#pragma once

#include <memory>
#include <mutex>

#include <boost/unordered/unordered_flat_map.hpp>

#include "shared/net/transport/datagram.hpp"
#include "shared/net/transport/join.hpp"

namespace sortie {

/// One session's datagrams, from the thread that reads the socket until its match's next turn.
class PacketQueue {
public:
    /// Beyond this a datagram is dropped, as by a full socket.
    static constexpr std::size_t most_bytes = 64U << 10U;

    struct Arrival {
        Time time{};
        Address from;
        std::uint16_t size = 0;
    };

    /// Returns false if there is no room.
    bool push(Time now, const Address& from, ByteView datagram);
    /// Calls `visit(arrival, datagram)` for each that waits, and forgets them.
    void drain(const std::function<void(const Arrival&, ByteView)>& visit);

private:
    std::mutex mutex_;
    Bytes waiting_;  // Each datagram follows its Arrival.
};

/// Takes each packet to its session's queue. Any thread may use it.
class PacketRouter {
public:
    enum class Routing : std::uint8_t { queued, dropped, no_session };

    void add(SessionId id, std::shared_ptr<PacketQueue> queue);
    void remove(SessionId id);
    Routing route(Time now, const Address& from, ByteView datagram);

private:
    std::mutex mutex_;
    boost::unordered_flat_map<SessionId, std::shared_ptr<PacketQueue>> queues_;
};

}  // namespace sortie
