#pragma once

// Datagrams that pass through memory, between a client, a host and the game's own transport.

#include <atomic>
#include <deque>
#include <mutex>

#include "sdk/c/calls.hpp"
#include "shared/net/transport/udp_socket.hpp"

namespace sortie::c_api {

static_assert(SORTIE_MAX_DATAGRAM_BYTES == max_datagram_bytes);

struct PeerDatagram {
    std::uint64_t peer = 0;
    Bytes bytes;
};

/// Any thread may use it.
class DatagramQueue {
public:
    static constexpr std::size_t capacity = 4096;

    /// Drops what there is no room for, and what is too long to be one of ours, as a network would.
    void push(ByteView bytes, std::uint64_t peer = 0) {
        const std::scoped_lock lock{mutex_};
        if (waiting_.size() < capacity && bytes.size() <= max_datagram_bytes)
            waiting_.push_back({peer, to_bytes(bytes)});
    }

    std::deque<PeerDatagram> take_all() {
        const std::scoped_lock lock{mutex_};
        return std::exchange(waiting_, {});
    }

    /// Moves the next into a caller's buffer, and gives its length or zero.
    std::int32_t take(std::uint8_t* buffer, std::uint32_t room, std::uint64_t& peer) {
        required(buffer, "buffer");
        if (room < max_datagram_bytes)
            throw InputError{"'capacity' is {}, and must be at least {}", room, max_datagram_bytes};
        const std::scoped_lock lock{mutex_};
        if (waiting_.empty()) return 0;
        const PeerDatagram next = std::move(waiting_.front());
        waiting_.pop_front();
        peer = next.peer;
        std::ranges::copy(next.bytes, buffer);
        return static_cast<std::int32_t>(next.bytes.size());
    }

private:
    std::mutex mutex_;
    std::deque<PeerDatagram> waiting_;
};

/// The time of a host that the game advances.
using OwnClock = std::atomic<Time>;

/// All that a client with no socket shares with the other end. Either may go first.
struct Wire {
    DatagramQueue to_client;
    DatagramQueue to_server;
    std::shared_ptr<const OwnClock> clock;  ///< This is null for real time.
    bool is_carried = false;  ///< The game carries its datagrams, and no host here does.
    std::atomic<bool> client_left = false;

    /// No thread can follow an own clock, so the host calls this as that moves on.
    std::function<void()> keep_connection;
    std::mutex keep_mutex;
};

inline Time time_by(const OwnClock* clock) {
    return clock ? clock->load() : monotonic_time();
}

}  // namespace sortie::c_api
