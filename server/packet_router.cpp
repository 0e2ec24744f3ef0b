#include "server/packet_router.hpp"

#include <cstring>

#include "shared/net/transport/envelope.hpp"

namespace sortie {

bool PacketQueue::push(Time now, const Address& from, ByteView datagram) {
    const Arrival arrival{now, from, static_cast<std::uint16_t>(datagram.size())};
    const auto* header = reinterpret_cast<const std::uint8_t*>(&arrival);
    const std::scoped_lock lock{mutex_};
    if (waiting_.size() + sizeof arrival + datagram.size() > most_bytes) return false;
    waiting_.insert(waiting_.end(), header, header + sizeof arrival);
    waiting_.insert(waiting_.end(), datagram.begin(), datagram.end());
    return true;
}

void PacketQueue::drain(const std::function<void(const Arrival&, ByteView)>& visit) {
    // They are copied out, so that the socket's thread never waits while one is handled.
    thread_local Bytes taken;
    {
        const std::scoped_lock lock{mutex_};
        taken = waiting_;
        waiting_.clear();
    }
    for (ByteView rest = taken; !rest.empty();) {
        Arrival arrival;
        std::memcpy(&arrival, rest.data(), sizeof arrival);
        visit(arrival, rest.subspan(sizeof arrival, arrival.size));
        rest = rest.subspan(sizeof arrival + arrival.size);
    }
}

void PacketRouter::add(SessionId id, std::shared_ptr<PacketQueue> queue) {
    const std::scoped_lock lock{mutex_};
    queues_[id] = std::move(queue);
}

void PacketRouter::remove(SessionId id) {
    const std::scoped_lock lock{mutex_};
    queues_.erase(id);
}

PacketRouter::Routing PacketRouter::route(Time now, const Address& from, ByteView datagram) {
    const std::optional<Envelope> envelope = Envelope::of(datagram);
    if (!envelope || envelope->type != DatagramType::packet) return Routing::no_session;
    const std::scoped_lock lock{mutex_};
    const auto found = queues_.find(envelope->session);
    if (found == queues_.end()) return Routing::no_session;
    return found->second->push(now, from, datagram) ? Routing::queued : Routing::dropped;
}

}  // namespace sortie
