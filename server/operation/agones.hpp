#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "server/log.hpp"
#include "server/metrics.hpp"

namespace sortie {

/// Keeps an Agones sidecar told how the server is, from a thread of its own. The sidecar may start
/// later than the server does.
class Agones {
public:
    static constexpr Time interval = std::chrono::seconds{1};
    /// A server that was allocated, and to which no one comes, gives itself back after this.
    static constexpr Time arrival_patience = std::chrono::minutes{5};

    /// Pings begin at once, so that loading may take its time.
    Agones(const Address& sidecar, Log log);
    /// Tells the sidecar that the server is finished.
    ~Agones();

    /// The server takes players now. From here on it is healthy only while it ticks.
    void watch(std::function<Metrics()> metrics);
    /// Returns true once the server was allocated, and its players have come and gone.
    bool is_spent() const { return spent_; }

private:
    /// Returns the reply's body, if the request succeeded.
    std::optional<std::string> send(const char* method, const char* path);
    void report(const std::optional<Metrics>& metrics);

    Address sidecar_;
    Log log_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::function<Metrics()> metrics_;
    std::atomic<bool> spent_ = false;

    // Only its own thread uses these.
    bool reachable_ = true;
    bool ready_ = false;
    std::optional<Time> allocated_at_;
    Time last_played_{};

    std::jthread thread_;
};

}  // namespace sortie
