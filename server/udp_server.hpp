#pragma once

#include <mutex>

#include "server/metrics.hpp"
#include "server/server.hpp"
#include "shared/net/transport/udp_socket.hpp"

namespace sortie {

/// A Server on a real socket and the real clock.
class UdpServer {
public:
    /// Throws InputError if it cannot bind, or the server cannot be made.
    UdpServer(const Address& local, std::shared_ptr<const Stage> stage, ServerOptions options);

    const Address& address() const { return socket_.local_address(); }
    const PublicKey& public_key() const { return server_.listener().public_key(); }

    /// Serves until `should_stop`, which is asked at least ten times a second. Then shuts down.
    void run(const std::function<bool()>& should_stop);

    /// May be called from any thread.
    Metrics metrics() const;

private:
    void publish_metrics();

    SocketGroup group_;
    UdpSocket socket_;
    Server server_;
    mutable std::mutex metrics_mutex_;
    Metrics metrics_;
};

}  // namespace sortie
