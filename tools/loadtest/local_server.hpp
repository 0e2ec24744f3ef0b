#pragma once

#include <atomic>
#include <future>

#include "server/udp_server.hpp"

namespace sortie {

/// A server on a free loopback port and a thread of its own.
class LocalServer {
public:
    /// Throws InputError.
    LocalServer(std::shared_ptr<const Stage> stage, ServerOptions options)
        : server_(ipv4({127, 0, 0, 1}), std::move(stage), std::move(options)),
          running_(std::async(std::launch::async,
                              [this] { server_.run([this] { return stopping_.load(); }); })) {}

    ~LocalServer() { stopping_ = true; }

    const Address& address() const { return server_.address(); }

    /// Closes the replays, and throws whatever stopped the server sooner. Call it at most once.
    void stop() {
        stopping_ = true;
        running_.get();
    }

private:
    UdpServer server_;
    std::atomic<bool> stopping_ = false;
    std::future<void> running_;
};

}  // namespace sortie
