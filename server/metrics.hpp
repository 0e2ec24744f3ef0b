#pragma once

#include "server/options.hpp"

namespace sortie {

struct Metrics {
    ServerCounters server;
    ListenerCounters listener;
    std::size_t matches = 0;
    std::size_t sessions = 0;
    Time taken{};  ///< By monotonic_time(). It stops advancing if the server hangs.
};

/// In Prometheus's text format.
std::string to_prometheus(const Metrics& metrics);

}  // namespace sortie
