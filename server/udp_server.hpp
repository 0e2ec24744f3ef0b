#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <stop_token>

#include "server/metrics.hpp"
#include "server/server.hpp"
#include "shared/net/transport/udp_socket.hpp"

namespace sortie {

/// A Server on a real socket and the real clock. One thread reads the socket and does nothing that
/// could take long, some run the matches, and the caller's sees to joins and to the operator.
class UdpServer {
public:
    static constexpr std::size_t most_waiting_calls = 64;
    /// So many handshakes and queries may wait for the caller's thread.
    static constexpr std::size_t most_waiting_datagrams = 4096;

    /// Throws InputError if it cannot bind, or the server cannot be made.
    UdpServer(const Address& local, std::shared_ptr<const Stage> stage, ServerOptions options);

    const Address& address() const { return socket_.local_address(); }
    const UdpSocket& socket() const { return socket_; }
    /// Use this only before `run`, or from its `should_stop`.
    Server& server() { return server_; }

    /// Serves until it is drained, or until `should_stop`, which is asked at least ten times a
    /// second. Then shuts down.
    void run(const std::function<bool()>& should_stop);

    // These may be called from any thread.

    Metrics metrics() const;
    /// Has the serving thread do something. The future is invalid if too many
    /// calls are waiting.
    std::future<void> call(std::function<void(Server&)> action);

private:
    struct Waiting {
        Address from;
        Bytes bytes;
        SendDatagram reply;
    };

    void read_socket(const std::stop_token& stop);
    void publish_metrics();

    SocketGroup group_;
    UdpSocket socket_;
    Server server_;
    mutable std::mutex mutex_;
    std::condition_variable has_work_;
    Metrics metrics_;
    std::vector<Waiting> datagrams_;
    std::deque<std::packaged_task<void(Server&)>> calls_;
};

}  // namespace sortie
