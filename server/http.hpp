#pragma once

#include <memory>

#include "server/metrics.hpp"

namespace sortie {

/// Serves /healthz, /readyz and /metrics from a thread of its own, until it is destroyed.
class HttpEndpoint {
public:
    static constexpr std::size_t max_connections = 32;
    static constexpr std::uint32_t max_request_bytes = 8192;
    static constexpr std::chrono::seconds request_timeout{5};
    /// The server is unhealthy once its metrics are this old.
    static constexpr std::chrono::seconds stall_limit{2};

    /// Throws InputError if it cannot bind.
    HttpEndpoint(const Address& local, std::function<Metrics()> metrics);
    ~HttpEndpoint();

    const Address& address() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sortie
